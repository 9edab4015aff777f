#include "cli/help/option_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace esidh::cli {
namespace {

/// The help's own Markdown is only its backquotes, but it has products such as 5*2^248.
std::string cell_of(const Option& option) {
  std::string cell;
  for (const char each : description_of(option)) cell += each == '*' ? "\\*" : std::string_view(&each, 1);
  return cell;
}

}  // namespace

std::string option_tables(const Topic& program) {
  std::string page =
      "# Options\n\n"
      "This page is the output of `esidh help --markdown`. Every command also takes `--json` and `--help`.\n"
      "[Commands](commands.md) has examples and the rules that all share.\n";
  std::map<std::pair<std::string, std::string>, std::string> first_seen;
  for (const Topic& topic : program.tree()) {
    if (!topic.command->subcommands.empty()) continue;
    const std::string name = topic.words.substr(program.words.size() + 1);
    std::string rows;
    std::map<std::string, std::vector<std::string>> shared;
    for (const Option& option : topic.command->options) {
      const auto [seen, is_new] = first_seen.try_emplace({option.name, cell_of(option)}, name);
      if (is_new) {
        rows += fmt::format("| `{}` | {} |\n", label_of(option), cell_of(option));
      } else {
        shared[seen->second].push_back(option.name);
      }
    }
    page += fmt::format("\n## {}\n\n{}.\n", name, topic.command->summary);
    for (const auto& [other, names] : shared)
      page += fmt::format("As in `{}`: `{}`.\n", other, fmt::join(names, "`, `"));
    if (!rows.empty()) page += "\n| Option | Meaning |\n|---|---|\n" + rows;
  }
  return page;
}

}  // namespace esidh::cli
