#include "render/tables/expressions.hpp"

#include <algorithm>
#include <cctype>

namespace esidh::render {
namespace {

constexpr char opening_mark = '\xfe';
constexpr char closing_mark = '\xff';

bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

/// A line can break only between factors, so each must be short.
bool can_be_typeset(std::string_view plain) {
  constexpr std::size_t longest_factor = 32;
  std::size_t factor = 0;
  for (const char c : plain) {
    factor = c == '*' ? 0 : factor + 1;
    if (factor > longest_factor || !(is_alphanumeric(c) || is_one_of(c, " ^*+-()"))) return false;
  }
  return plain.find_first_of("^*") != std::string_view::npos;
}

/// The length of the exponent that starts the text.
std::size_t exponent_length(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    if (depth < 0 || (depth == 0 && is_one_of(text[i], "*+-"))) return i;
  }
  return text.size();
}

}  // namespace

std::string expression(std::string_view plain) {
  return can_be_typeset(plain) ? opening_mark + std::string(plain) + closing_mark : std::string(plain);
}

std::vector<Piece> pieces_of(std::string_view text) {
  std::vector<Piece> pieces;
  std::size_t done = 0;
  for (std::size_t i = 0, start = text.size(); i < text.size(); ++i) {
    if (text[i] == opening_mark) start = i;
    if (text[i] != closing_mark || start > i) continue;
    if (const std::string_view inner = text.substr(start + 1, i - start - 1); can_be_typeset(inner)) {
      pieces.insert(pieces.end(), {{text.substr(done, start - done)}, {inner, true}});
      done = i + 1;
    }
    start = text.size();
  }
  pieces.push_back({text.substr(done)});
  return pieces;
}

std::string unmarked(std::string_view text) {
  std::string plain;
  for (const Piece& piece : pieces_of(text)) plain += piece.text;
  return plain;
}

std::string with_marks(std::string_view text, const std::vector<std::string>& expressions) {
  const auto continues_at = [&](std::size_t i) {
    return i < text.size() && (is_alphanumeric(text[i]) || is_one_of(text[i], "^*"));
  };
  std::string out;
  for (std::size_t i = 0; i < text.size();) {
    std::size_t longest = 0;
    for (const std::string& each : expressions) {
      if ((i == 0 || !continues_at(i - 1)) && text.substr(i).starts_with(each) &&
          !continues_at(i + each.size()))
        longest = std::max(longest, each.size());
    }
    out += longest > 0 ? expression(text.substr(i, longest)) : std::string(1, text[i]);
    i += std::max<std::size_t>(longest, 1);
  }
  return out;
}

std::string typeset(std::string_view plain, const Notation& notation) {
  std::string bare(plain);
  std::erase(bare, ' ');
  std::string out;
  for (std::size_t i = 0; i < bare.size(); ++i) {
    const char c = bare[i];
    if (c == '^') {
      const std::string_view rest = std::string_view(bare).substr(i + 1);
      const std::string_view exponent = rest.substr(0, exponent_length(rest));
      out += notation.raised(exponent);
      i += exponent.size();
    } else {
      out += c == '*' ? notation.times : c == '-' ? notation.minus : std::string_view(&c, 1);
    }
  }
  return out;
}

}  // namespace esidh::render
