#include "bench/reproduce/reproduce.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "bench/tables/formats.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/values.hpp"
#include "esidh/detail/json_reader.hpp"

namespace esidh::cli {
namespace {

constexpr double max_time_scale = 100;

void run_reproduce(const Arguments& arguments) {
  std::vector<bench::Reproduction> tables;
  for (const std::string& name : parse_list("TABLE", arguments.value("TABLE"))) {
    for (const bench::Reproduction& table : bench::reproductions_named(name)) {
      const auto same = [&](const bench::Reproduction& other) { return other.id == table.id; };
      if (std::none_of(tables.begin(), tables.end(), same)) tables.push_back(table);
    }
  }
  bench::ReproduceOptions options{arguments.value("--out"), arguments.has("--force")};
  if (arguments.has("--time-scale")) {
    options.time_scale =
        parse_positive_number("--time-scale", arguments.value("--time-scale"), max_time_scale);
  }

  nlohmann::ordered_json result{{"tables", nlohmann::ordered_json::array()},
                                {"files", nlohmann::ordered_json::array()}};
  defer_interruption();
  const auto files = bench::reproduce(
      tables, options, {.notice = warn, .progress = show_progress, .interrupted = interrupted},
      [&](const bench::Table& table) {
        if (!arguments.json()) return print(to_text(table) + '\n');
        result["tables"].push_back(nlohmann::ordered_json::parse(to_table_file(table)));
      });
  for (const std::filesystem::path& file : files) result["files"].push_back(file.string());
  print(arguments.json()
            ? detail::json_text(result, 2)
            : fmt::format("Wrote {} files to {}\n", files.size(), printable(options.folder.string())));
  resume_interruption();
}

}  // namespace

Command reproduce_command() {
  return {
      "reproduce",
      "Remake the papers' tables, with our figures beside the published ones",
      {{"TABLE", "LIST", "all, a paper such as esidh, or a table such as esidh-4", Option::Use::required},
       {"--out", "DIR", "The folder for the tables, the figures, the page and the raw samples",
        Option::Use::required},
       {"--time-scale", "X", "Measure X times as long; default: 1, which takes about four minutes for all"},
       {"--force", "", "Write into a folder that is not empty"}},
      run_reproduce};
}

}  // namespace esidh::cli
