#include "reproduce/reproduce.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "bench/results/warnings.hpp"
#include "render/tables/formats.hpp"
#include "render/tables/layout.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json_reader.hpp"
#include "support/text.hpp"

namespace esidh::reproduce {
namespace {

namespace fs = std::filesystem;

/// Gives a name without the word "table" and without punctuation.
std::string essence(std::string_view name) {
  std::string letters = support::lower_case(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || c == ' '; });
  if (const std::size_t at = letters.find("table"); at != std::string::npos) letters.erase(at, 5);
  return letters;
}

/// The columns of a claim that no row of the sheet has anything in.
void drop_empty_evidence(Sheet& sheet) {
  for (const char* heading : {"count", "plan"}) {
    const auto column = std::ranges::find(sheet.headings, heading) - sheet.headings.begin();
    const auto is_filled = [&](const std::vector<render::Cell>& row) {
      return has_figure(cell_at(row, column));
    };
    if (column == std::ssize(sheet.headings) || std::ranges::any_of(sheet.rows, is_filled)) continue;
    sheet.headings.erase(sheet.headings.begin() + column);
    for (std::vector<render::Cell>& row : sheet.rows) {
      if (column < std::ssize(row)) row.erase(row.begin() + column);
    }
  }
}

/// Also gathers the warnings.
void sum_up(Reproduced& result, const Lab& lab) {
  render::Table& table = result.tally = {"verdicts", "Verdicts", {"Table"}};
  table.headings.insert(table.headings.end(), verdict_names.begin(), verdict_names.end());
  Tally all{};
  for (const Sheet& sheet : result.sheets) {
    if (sheet.opening.empty()) continue;
    std::vector<render::Cell>& cells = table.rows.emplace_back(1, sheet.id);
    for (const int count : sheet.tally) cells.emplace_back(count, 0, render::Source::none);
    std::ranges::transform(all, sheet.tally, all.begin(), std::plus());
  }
  table.opening = tally_text(all);
  if (all[static_cast<std::size_t>(Verdict::inconclusive)] > 0)
    table.notes.emplace_back(
        "An inconclusive verdict gives the length of the run that would probably settle it, or says that its "
        "run has a warning. --time-scale lengthens every run.");
  std::vector<std::string> doubted;
  for (const auto& [id, run] : lab.runs()) {
    const std::vector<std::string> doubts = doubts_about(run, summarise(run));
    for (const std::string& line : doubts) result.warnings.push_back(fmt::format("{}: {}", id, line));
    if (!doubts.empty()) doubted.push_back(id);
  }
  if (doubted.empty()) return;
  table.notes.push_back(
      fmt::format("The machine was busy, its cores unequal or the rounds few in these runs, so they give no "
                  "verdict: {}. `esidh report` on their files in raw says how.",
                  fmt::join(doubted, ", ")));
}

nlohmann::ordered_json write_claim(const Claim& claim, const std::string& table) {
  const auto& [measured, seconds, shortfall, counted, planned, warnings, simulated] = claim.evidence;
  nlohmann::ordered_json out{{"table", table},
                             {"label", claim.label},
                             {"published", claim.published},
                             {"verdict", to_string(claim.judgement.verdict)}};
  if (measured) out["ratio"] = measured->value;
  if (measured && measured->interval) out["interval"] = {measured->interval->low, measured->interval->high};
  if (counted) out["counted"] = *counted;
  if (planned) out["planned"] = *planned;
  if (claim.judgement.verdict == Verdict::inconclusive)
    out.update({{"seconds", seconds}, {"seconds_to_settle", claim.judgement.seconds_to_settle}});
  if (!warnings.empty()) out["warnings"] = warnings;
  return out;
}

}  // namespace

std::vector<Reproduction> all_reproductions() {
  std::vector<Reproduction> all;
  for (const auto list : {esidh_static_tables, esidh_operation_tables, esidh_exchange_tables,
                          cln16_count_tables, cln16_time_tables, compression_tables, edwards_operation_tables,
                          edwards_exchange_tables, strategy_tables}) {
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
    if (wanted == "all" || wanted == paper || wanted == id || "esidh" + wanted == id ||
        "strategies" + wanted == id)
      chosen.push_back(table);
    ids.push_back(table.id);
  }
  if (chosen.empty())
    support::fail_input("unknown table {}; choose all, a paper, or one of {}", support::in_quotes(name),
                        fmt::join(ids, ", "));
  return chosen;
}

Reproduced reproduce(const std::vector<Reproduction>& tables, const ReproduceOptions& options,
                     const bench::Observer& observer,
                     const std::function<void(const Reproduced&)>& finished) {
  // Each table's figures are stored under raw/, and the report makes the other formats from there.
  const fs::path raw = options.folder / "raw";
  std::error_code absent;
  if (!options.overwrite && fs::is_directory(options.folder, absent) &&
      !fs::is_empty(options.folder, absent)) {
    support::fail_input("the folder {} is not empty; choose another or add --force",
                        support::in_quotes(options.folder.string()));
  }
  support::make_folder(raw);

  std::size_t done = 0;
  bench::Observer overall = observer;
  overall.progress = [&](std::string_view stage, double fraction) {
    observer.progress(fmt::format("table {} of {}: {}", done + 1, tables.size(), stage), fraction);
  };
  Lab lab(raw, options.overwrite, options.time_scale, overall);
  Reproduced result;
  const auto store = [&](const render::Table& table) {
    fs::path file = raw / (table.id + ".json");
    support::store_result(file, to_table_file(table), options.overwrite);
    return file;
  };
  try {
    for (; done < tables.size() && !observer.interrupted(); ++done) {
      Sheet sheet{{tables[done].id, tables[done].title}};
      tables[done].fill(lab, sheet);
      drop_empty_evidence(sheet);
      for (const std::string& warning : sheet.run_warnings)
        sheet.notes.push_back("A run of this table gives no verdict. " + warning);
      if (std::reduce(sheet.tally.begin(), sheet.tally.end()) > 0) sheet.opening = tally_text(sheet.tally);
      result.files.push_back(store(sheet));
      result.sheets.push_back(std::move(sheet));
    }
  } catch (const Interrupted&) {
    // The table in hand is dropped; its complete rounds are stored.
  }
  if (done < tables.size())
    observer.notice(fmt::format("interrupted; {} of {} {} finished and kept", done,
                                support::counted(tables.size(), "table"), done == 1 ? "is" : "are"));
  sum_up(result, lab);
  finished(result);
  if (result.files.empty()) return result;
  if (!result.tally.rows.empty()) result.files.insert(result.files.begin(), store(result.tally));
  // The largest primes come first, and so give their figures the plain names.
  result.files.insert(result.files.end(), lab.exhibits().rbegin(), lab.exhibits().rend());
  for (fs::path& written :
       write_report(result.files, options.folder, options.overwrite, options.style, observer))
    result.files.push_back(std::move(written));
  return result;
}

std::string to_json(const Reproduced& reproduced) {
  nlohmann::ordered_json out{{"tally", nlohmann::ordered_json::object()},
                             {"claims", nlohmann::ordered_json::array()},
                             {"warnings", reproduced.warnings},
                             {"tables", nlohmann::ordered_json::array()},
                             {"files", nlohmann::ordered_json::array()}};
  Tally of_claims{};
  for (const Sheet& sheet : reproduced.sheets) {
    out["tables"].push_back(nlohmann::ordered_json::parse(to_table_file(sheet)));
    for (const Claim& claim : sheet.claims) {
      out["claims"].push_back(write_claim(claim, sheet.id));
      ++of_claims.at(static_cast<std::size_t>(claim.judgement.verdict));
    }
  }
  for (std::size_t i = 0; i < of_claims.size(); ++i) out["tally"][verdict_names.at(i)] = of_claims.at(i);
  for (const fs::path& file : reproduced.files) out["files"].push_back(file.string());
  return support::json_text(out, 2);
}

}  // namespace esidh::reproduce
