#pragma once

#include "cli/command.hpp"

namespace esidh::cli {

/// What a command does with the file that an option names. It follows from the option's name, so that a new
/// command cannot forget to say it.
enum class FileRole { none, read, written };
FileRole file_role(const Option& option);

/// Throws Error if an output would land on an input or on another output, by whatever path. Every command
/// line passes through this before any work.
void require_separate_files(const std::vector<Option>& options, const Arguments& arguments);

}  // namespace esidh::cli
