#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace esidh::cli {

/// Every help and the man page begin with this.
inline constexpr std::string_view broken_warning =
    "SIDH, eSIDH, B-SIDH and SIKE were broken in 2022 (Castryck-Decru; Maino-Martindale; Robert).\n"
    "This program is for research. Never use it for protecting data.\n";

/// What one help is about: the program, a group or a command. It points into the program's record.
struct Topic {
  const Command* command;
  std::string words;  ///< Such as "esidh params show".

  [[nodiscard]] bool is_program() const { return words == command->name; }
  [[nodiscard]] Topic below(const Command& subcommand) const {
    return {&subcommand, words + ' ' + subcommand.name};
  }
  /// Returns this topic and all below it, each group before its commands.
  [[nodiscard]] std::vector<Topic> tree() const;
  /// Returns the command's options and positional arguments, then those that every command takes.
  [[nodiscard]] std::vector<Option> options() const;
  /// Such as "esidh validate [OPTIONS] --params P --owner ROLE FILE".
  [[nodiscard]] std::string usage() const;

  /// Throws an Error that gives the cause and points to this help.
  [[noreturn]] void misuse(const std::string& cause) const;
};

/// Such as "--cores K" or "FILE...".
std::string label_of(const Option& option);
/// Returns the option's help, with a note if it is required.
std::string description_of(const Option& option);

}  // namespace esidh::cli
