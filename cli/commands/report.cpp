#include "render/report/report.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/record.hpp"
#include "cli/report_options.hpp"
#include "support/errors.hpp"

namespace esidh::cli {
namespace {

void run_report(const Arguments& arguments) {
  const std::vector<std::string> inputs = arguments.values("FILE");
  if (inputs.empty()) support::fail_input("FILE is required; see `esidh report --help`");

  defer_interruption();
  const auto written = render::write_report(
      {inputs.begin(), inputs.end()}, arguments.value("--out"), arguments.has("--force"),
      read_style(arguments), {.notice = warn, .progress = show_progress, .interrupted = interrupted});
  if (arguments.json()) {
    print_record(arguments, {{"files", std::vector<std::string>(written.begin(), written.end())}});
  } else {
    for (const auto& path : written) print(printable(path.string()) + '\n');
  }
  resume_interruption();
}

}  // namespace

Command report_command() {
  return {"report", "Turn stored results into a page, figures and tables",
          with_style_options(
              {{"FILE", "FILE", "Result files, table files, plans and traces, in any mix",
                Option::Use::repeatable},
               {"--out", "DIR", "The folder for the report", Option::Use::required},
               {"--force", "", "Overwrite files that exist"},
               {"--series", "LIST", "Show only these series of runs and plans, such as 'p751,p765 crt'"}}),
          run_report};
}

}  // namespace esidh::cli
