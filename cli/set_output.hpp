#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/record.hpp"
#include "esidh/parameters.hpp"

// What the commands under `params` share.

namespace esidh::cli {

Record describe(const Parameters& parameters);

/// Adds --out and --force.
std::vector<Option> with_output_options(std::vector<Option> own);
/// Writes to the file that --out names, or else to standard output. Returns whether to a file.
bool deliver(const Arguments& arguments, const std::string& text);

}  // namespace esidh::cli
