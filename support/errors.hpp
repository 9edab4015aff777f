#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "esidh/error.hpp"

namespace esidh::support {

template <class... Args>
[[noreturn]] void fail_input(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::bad_input, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::refused, fmt::format(format, std::forward<Args>(args)...));
}

/// A user's text in quotes, fit for a one-line message: control characters replaced, the middle cut.
inline std::string in_quotes(std::string_view text) {
  constexpr std::size_t half = 80;
  std::string shown(text);
  if (shown.size() > 2 * half) shown.replace(half, shown.size() - 2 * half, "...");
  for (char& c : shown) {
    if (static_cast<unsigned char>(c) < ' ') c = '?';
  }
  return "'" + shown + "'";
}

}  // namespace esidh::support
