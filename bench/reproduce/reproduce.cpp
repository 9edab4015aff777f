#include "bench/reproduce/reproduce.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/report/report.hpp"
#include "bench/tables/formats.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/files.hpp"
#include "esidh/detail/text.hpp"

namespace esidh::bench {
namespace {

namespace fs = std::filesystem;

/// Without the word "table" and without punctuation.
std::string essence(std::string_view name) {
  std::string letters = detail::lower_case(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || c == ' '; });
  if (const std::size_t at = letters.find("table"); at != std::string::npos) letters.erase(at, 5);
  return letters;
}

}  // namespace

std::vector<Reproduction> all_reproductions() {
  std::vector<Reproduction> all;
  for (const auto list :
       {esidh_static_tables, esidh_operation_tables, esidh_exchange_tables, cln16_count_tables,
        cln16_time_tables, compression_tables, edwards_operation_tables, edwards_exchange_tables}) {
    for (Reproduction& table : list()) all.push_back(std::move(table));
  }
  return all;
}

std::vector<Reproduction> reproductions_named(const std::string& name) {
  const std::string wanted = essence(name);
  std::vector<Reproduction> chosen;
  std::vector<std::string> ids;
  for (const Reproduction& table : all_reproductions()) {
    const std::string id = essence(table.id);
    const std::string paper = table.id.substr(0, table.id.find('-'));
    if (wanted == "all" || wanted == paper || wanted == id || "esidh" + wanted == id) chosen.push_back(table);
    ids.push_back(table.id);
  }
  if (chosen.empty())
    detail::fail_input("unknown table {}; choose all, a paper, or one of {}", detail::in_quotes(name),
                       fmt::join(ids, ", "));
  return chosen;
}

std::vector<fs::path> reproduce(const std::vector<Reproduction>& tables, const ReproduceOptions& options,
                                const Observer& observer, const std::function<void(const Table&)>& finished) {
  // Each table's figures are stored under raw/, and the report makes the other formats from there.
  const fs::path raw = options.folder / "raw";
  std::error_code absent;
  if (!options.overwrite && fs::is_directory(options.folder, absent) &&
      !fs::is_empty(options.folder, absent)) {
    detail::fail_input("the folder {} is not empty; choose another or add --force",
                       detail::in_quotes(options.folder.string()));
  }
  detail::make_folder(raw);

  std::size_t done = 0;
  Observer overall = observer;
  overall.progress = [&](std::string_view stage, double fraction) {
    observer.progress(fmt::format("table {} of {}: {}", done + 1, tables.size(), stage), fraction);
  };
  Lab lab(raw, options.overwrite, options.time_scale, overall);
  std::vector<fs::path> files;
  try {
    for (; done < tables.size() && !observer.interrupted(); ++done) {
      Table table{tables[done].id, tables[done].title};
      tables[done].fill(lab, table);
      detail::write_file(files.emplace_back(raw / (table.id + ".json")), to_table_file(table),
                         {.overwrite = options.overwrite});
      finished(table);
    }
  } catch (const Interrupted&) {
    // The table in hand is dropped; its complete rounds are stored.
  }
  if (done < tables.size())
    observer.notice(fmt::format("interrupted; {} of {} tables are finished and kept", done, tables.size()));
  // The largest primes come first, and so give their figures the plain names.
  const std::set<fs::path, std::greater<>> runs(lab.result_files().begin(), lab.result_files().end());
  files.insert(files.end(), runs.begin(), runs.end());
  if (files.empty()) return files;
  for (fs::path& written : write_report(files, options.folder, options.overwrite, observer))
    files.push_back(std::move(written));
  return files;
}

}  // namespace esidh::bench
