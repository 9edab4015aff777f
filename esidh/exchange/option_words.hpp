#pragma once

#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::detail {

/// Calls set(name, value) for each of such words as "cores=2 variant=crt". A value in double quotes may hold
/// blanks, and a backslash there protects the next character. Throws Error.
template <class Set>
void for_each_option(std::string_view words, Set set) {
  for (words = support::trimmed(words); !words.empty(); words = support::trimmed(words)) {
    const std::string_view word = words.substr(0, words.find_first_of(support::white_space));
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos)
      support::fail_input("the option {} has no value; write name=value", support::in_quotes(word));
    std::string value(word.substr(equals + 1));
    std::size_t length = word.size();
    if (value.starts_with('"')) {
      std::istringstream rest{std::string(words.substr(equals + 1))};
      if (!(rest >> std::quoted(value)))
        support::fail_input("the option {} has no closing quote; add one", support::in_quotes(word));
      length = equals + 1 + rest.tellg();
    }
    set(word.substr(0, equals), value);
    words.remove_prefix(length);
  }
}

}  // namespace esidh::detail
