#pragma once

#include <string>

#include "cli/help/topic.hpp"

namespace esidh::cli {

// Each returns a script that completes the commands, the options and their values. It never runs the program.
std::string bash_completion(const Topic& program);
std::string zsh_completion(const Topic& program);

}  // namespace esidh::cli
