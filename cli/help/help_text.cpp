#include "cli/help/help_text.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cli/help/examples.hpp"

namespace esidh::cli {
namespace {

/// Lays out a label and its description in two columns, for a terminal of the usual width.
std::string help_entry(const std::string& label, const std::string& description) {
  constexpr std::size_t margin = 24;
  constexpr std::size_t width = 80;
  std::string lines;
  std::string line = fmt::format("  {} ", label);
  std::istringstream words(description);
  for (std::string word; words >> word;) {
    if (line.size() + 1 + word.size() > width) {
      lines += line + '\n';
      line.clear();
    }
    line = fmt::format("{:{}} {}", line, margin, word);
  }
  return lines + line + '\n';
}

std::string help_section(std::string_view heading, const std::string& entries) {
  return entries.empty() ? "" : fmt::format("\n{}:\n{}", heading, entries);
}

}  // namespace

std::string help_text(const Topic& topic) {
  std::string commands;
  for (const Command& each : topic.command->subcommands) commands += help_entry(each.name, each.summary);
  std::string arguments;
  std::string options;
  for (const Option& option : topic.options())
    (option.is_positional() ? arguments : options) += help_entry(label_of(option), description_of(option));
  std::string examples;
  for (const std::string& line : examples_of(topic)) examples += fmt::format("  {}\n", line);

  return fmt::format("{}\n{}\n\nUsage: {}\n", broken_warning, topic.command->summary, topic.usage()) +
         help_section("Commands", commands) + help_section("Arguments", arguments) +
         help_section("Options", options) + help_section("Examples", examples);
}

}  // namespace esidh::cli
