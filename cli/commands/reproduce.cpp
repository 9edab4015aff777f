#include "reproduce/reproduce.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/report_options.hpp"
#include "cli/values.hpp"
#include "render/tables/columns.hpp"
#include "render/tables/formats.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

constexpr double max_time_scale = 100;

bench::PeerRequest parse_authors(const std::string& text) {
  const std::size_t sign = text.find('=');
  if (sign == 0 || sign == std::string::npos || sign + 1 == text.size()) {
    support::fail_input(
        "--authors cannot be {}; give K=LIB.so, the cores and the build for them, such as 2=p765.so",
        support::in_quotes(text));
  }
  return {text.substr(sign + 1),
          static_cast<int>(parse_integer("K in --authors K=LIB.so", text.substr(0, sign), 1,
                                         reproduce::most_cores_in_paper))};
}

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
  for (const std::string& text : arguments.values("--authors"))
    options.authors.push_back(parse_authors(text));
  options.style = read_style(arguments);

  const auto print_tables = [&](const reproduce::Reproduced& finished) {
    if (arguments.json() || finished.sheets.empty()) return;
    print(to_text(finished.summary) + '\n');
    for (const auto& [name, value] : finished.summary.facts) print(render::wrapped(name + ": " + value));
    print("\n");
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
           {"--authors", "K=LIB.so", "Also run this build of the eSIDH authors' code, on K cores",
            Option::Use::repeatable},
           {"--time-scale", "X",
            "Measure X times as long; default: 1, which takes about five minutes for all"},
           {"--force", "", "Write into a folder that is not empty. An unfinished run resumes without this"}}),
      run_reproduce};
}

}  // namespace esidh::cli
