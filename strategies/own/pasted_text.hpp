#pragma once

#include <string>
#include <string_view>

// What programs and papers print around the entries of a list.

namespace esidh::strategies::pasted {

inline constexpr std::string_view openers = "([{";
inline constexpr std::string_view closers = ")]}";
inline constexpr std::string_view brackets = "([{)]}";
inline constexpr std::string_view label_ends = "=:";

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
inline bool is_in_word(char c) { return is_digit(c) || is_letter(c); }
inline bool is_one_of(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}
inline bool has_one_of(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

/// Counts the words that start with a digit, so the 32 of "uint32" is none.
inline int count_numbers(std::string_view text) {
  int count = 0;
  for (std::size_t at = 0; at < text.size(); ++at)
    count += is_digit(text[at]) && (at == 0 || !is_in_word(text[at - 1])) ? 1 : 0;
  return count;
}

/// Removes comments, types and sizes, so that the innermost brackets that are left hold the lists. `what`
/// names the text. Throws Error unless its brackets match.
std::string tidied(std::string_view text, std::string_view what);

}  // namespace esidh::strategies::pasted
