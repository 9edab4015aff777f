#include "bench/results/result_file.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "render/runs/changes_output.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace esidh::cli {
namespace {

bench::Results read_results(const std::string& path) {
  return bench::parse_result_file(support::read_long_file(path, "result file").text,
                                  "result file " + support::in_quotes(path));
}

void run_compare(const Arguments& arguments) {
  const bench::Results before = read_results(arguments.value("OLD"));
  const bench::Results after = read_results(arguments.value("NEW"));
  const bench::Changes changes = bench::changes_between(before, after);
  for (const std::string& warning : changes.warnings) warn(warning);
  print(arguments.json() ? render::to_json(changes, before, after) : render::to_text(changes, before, after));
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Say what became faster or slower between two runs",
          {{"OLD", "FILE", "A result file from `esidh bench --out`", Option::Use::required},
           {"NEW", "FILE", "A later one", Option::Use::required}},
          run_compare};
}

}  // namespace esidh::cli
