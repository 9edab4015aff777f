#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace esidh::support {

/// ASCII letters only, whatever the locale.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), [](char each) {
    return each >= 'A' && each <= 'Z' ? static_cast<char>(each - 'A' + 'a') : each;
  });
  return lower;
}

/// Such as "1 core" or "2 cores". Give `plural` where an s does not make it.
template <class Count>
std::string counted(Count count, std::string_view noun, std::string_view plural = {}) {
  const std::string text = std::to_string(count) + ' ';
  return count == 1       ? text + std::string(noun)
         : plural.empty() ? text + std::string(noun) + 's'
                          : text + std::string(plural);
}

inline constexpr std::size_t max_name_bytes = 128;

/// Whether a parameter set may have this name. It must fit a cell of a table.
inline bool is_name(std::string_view text) {
  return !text.empty() && text.size() <= max_name_bytes &&
         std::none_of(text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; });
}

inline constexpr std::string_view white_space = " \t\r\n";

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

}  // namespace esidh::support
