#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace esidh::cli {

/// What a shell offers as the value of an option.
struct Suggestions {
  enum class Paths : std::uint8_t { none, files, folders };

  std::vector<std::string> words;  ///< None has a character that is special to a shell.
  Paths paths = Paths::none;
  bool is_list = false;  ///< They are offered again after each comma.
};

/// They follow from the option's name, as its FileRole does.
Suggestions suggestions_for(const Option& option);

}  // namespace esidh::cli
