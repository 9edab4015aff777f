#include "reproduce/reproduce.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/report_options.hpp"
#include "cli/values.hpp"
#include "render/tables/formats.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

constexpr double max_time_scale = 100;

void run_reproduce(const Arguments& arguments) {
  std::vector<reproduce::Reproduction> tables;
  for (const std::string& name : parse_list("TABLE", arguments.value("TABLE"))) {
    for (const reproduce::Reproduction& table : reproduce::reproductions_named(name)) {
      const auto same = [&](const reproduce::Reproduction& other) { return other.id == table.id; };
      if (std::none_of(tables.begin(), tables.end(), same)) tables.push_back(table);
    }
  }
  reproduce::ReproduceOptions options{arguments.value("--out"), arguments.has("--force")};
  if (arguments.has("--time-scale")) {
    options.time_scale =
        parse_positive_number("--time-scale", arguments.value("--time-scale"), max_time_scale);
  }
  options.style = read_style(arguments);

  const auto print_tables = [&](const reproduce::Reproduced& finished) {
    if (arguments.json()) return;
    if (!finished.tally.rows.empty()) print(to_text(finished.tally) + '\n');
    for (const render::Table& table : finished.sheets) print(to_text(table) + '\n');
  };
  defer_interruption();
  const reproduce::Reproduced result = reproduce::reproduce(
      tables, options, {.notice = warn, .progress = show_progress, .interrupted = interrupted}, print_tables);
  print(arguments.json() ? to_json(result)
                         : fmt::format("Wrote {} to {}\n", support::counted(result.files.size(), "file"),
                                       printable(options.folder.string())));
  resume_interruption();
}

}  // namespace

Command reproduce_command() {
  return {
      "reproduce", "Remake the papers' tables, with our figures beside the published ones",
      with_style_options(
          {{"TABLE", "LIST", "all, a paper such as esidh, or a table such as esidh-4", Option::Use::required},
           {"--out", "DIR", "The folder for the tables, the figures, the page and the raw samples",
            Option::Use::required},
           {"--time-scale", "X",
            "Measure X times as long; default: 1, which takes about five minutes for all"},
           {"--force", "", "Write into a folder that is not empty"}}),
      run_reproduce};
}

}  // namespace esidh::cli
