#pragma once

#include <string>
#include <string_view>
#include <vector>

// Any text of a table or a figure may hold expressions, such as 2^216*3^137-1, which print sets as
// mathematics. Nothing is taken for one by its looks. Two bytes enclose it, which UTF-8 never uses, and which
// a name from a user's file therefore cannot hold.

namespace esidh::render {

inline bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Marks an expression, to stand alone or in a longer text: `"Degree " + expression("2^216")`. Anything but
/// letters, digits, blanks and ^*+-() stays text, and so does a bare number.
std::string expression(std::string_view plain);

/// The text without its marks, as JSON needs it.
std::string unmarked(std::string_view text);

struct Piece {
  std::string_view text;
  bool is_expression = false;
};
/// The text, cut before and after each expression.
std::vector<Piece> pieces_of(std::string_view text);

/// Marks each of these expressions wherever it stands whole in a text.
std::string with_marks(std::string_view text, const std::vector<std::string>& expressions);

/// How a format writes mathematics.
struct Notation {
  std::string (*raised)(std::string_view exponent);
  std::string_view times;
  std::string_view minus;
};
std::string typeset(std::string_view plain, const Notation& notation);

}  // namespace esidh::render
