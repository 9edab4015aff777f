#include "reproduce/reproduce.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "bench/results/result_file.hpp"
#include "render/report/run_notes.hpp"
#include "render/tables/formats.hpp"
#include "reproduce/findings.hpp"
#include "support/errors.hpp"
#include "support/json_reader.hpp"
#include "support/text.hpp"

namespace esidh::reproduce {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// Gives a name without the word "table" and without punctuation.
std::string essence(std::string_view name) {
  std::string letters = support::lower_case(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || c == ' '; });
  if (const std::size_t at = letters.find("table"); at != std::string::npos) letters.erase(at, 5);
  return letters;
}

std::string describe_build(const AuthorsBuild& build) {
  return fmt::format("{} on {}", build.set, bench::cores_text(build.library.cores));
}

/// What must be the same for a run to be resumed. The program's own bytes tell apart builds of one commit.
render::Facts terms_of(const std::vector<Reproduction>& tables, double time_scale,
                       const std::vector<AuthorsBuild>& builds) {
  constexpr std::size_t enough_digits = 12;
  const auto mark_of = [&](const char* file) {
    return access(file, R_OK) == 0 ? digest_of(file, "file").substr(0, enough_digits) : "unknown";
  };
  std::set<std::string> ids;
  for (const Reproduction& table : tables) ids.insert(table.id);
  std::vector<std::string> authors;
  authors.reserve(builds.size());
  for (const AuthorsBuild& build : builds)
    authors.push_back(describe_build(build) + ": " + build.digest.substr(0, enough_digits));
  const bench::Environment here = bench::current_environment();
  return {{"machine",
           fmt::format("{}, {}, id {}", here.cpu, bench::cores_text(here.cores), mark_of("/etc/machine-id"))},
          {"build", fmt::format("{}, program {}", here.commit, mark_of("/proc/self/exe"))},
          {"time scale", fmt::format("{}", time_scale)},
          {"tables", fmt::format("{}", fmt::join(ids, ","))},
          {"authors' builds", builds.empty() ? "none" : fmt::format("{}", fmt::join(authors, "; "))}};
}

Sheet make_sheet(const Reproduction& table, Lab& lab, Folder& folder) {
  Sheet sheet{{table.id, table.title}};
  if (const auto text = table.is_read_back ? folder.earlier(table.id) : std::nullopt) {
    sheet = {render::parse_table_file(*text,
                                      "table file " + support::in_quotes(folder.file_of(table.id).string()))};
  } else {
    table.fill(lab, sheet);
    sheet.finish();
    lab.sign(sheet);
    if (sheet.opening.empty()) sheet.opening = opening_of(sheet);
  }
  folder.store(table.id, to_table_file(sheet));
  return sheet;
}

void sum_up(Reproduced& result, const Lab& lab, std::size_t asked, double time_scale) {
  adopt_implied_claims(result.sheets);
  render::Table& summary = result.summary = verdict_table(result.sheets);
  std::vector<Fault> faults;
  for (const auto& [id, run] : lab.runs()) {
    const Doubts doubts = doubts_of(run);
    faults.push_back(doubts.fault);
    for (const std::string& line : doubts.warnings)
      summary.warnings.push_back(fmt::format("{}: {}", id, line));
  }
  result.findings = findings_of(result.sheets, faults, asked);
  summary.opening = fmt::format("{}", fmt::join(result.findings, " "));
  summary.facts = render::facts_of({.environment = bench::current_environment(), .rows = {}});
  std::erase_if(summary.facts, [](const auto& fact) { return fact.first == "Rounds"; });
  summary.facts.emplace_back("Time scale", fmt::format("{}", time_scale));
  for (const AuthorsBuild& build : lab.authors()) {
    summary.facts.emplace_back(
        "Authors' " + describe_build(build),
        fmt::format("{}, SHA-256 {:.16}", fs::path(build.library.path).filename().string(), build.digest));
  }
}

/// JSON has every ratio as a speed-up.
double as_speedup(const Claim& claim, double ratio) { return claim.sense == Sense::cost ? 1 / ratio : ratio; }

Json write_outcome(const Claim& claim, const Evidence& evidence) {
  const auto [verdict, cause, seconds_to_settle] = claim.judged(evidence);
  Json out{{"verdict", to_string(verdict)}};
  if (const auto& ratio = evidence.measured)
    out.update(write_estimate(claim.sense == Sense::cost ? inverse(*ratio) : *ratio));
  if (evidence.counted) out["counted"] = as_speedup(claim, *evidence.counted);
  if (evidence.planned) out["planned"] = as_speedup(claim, *evidence.planned);
  if (cause != Fault::none) out.update({{"cause", to_string(cause)}, {"seconds", evidence.seconds}});
  if (cause == Fault::short_run) out["seconds_to_settle"] = seconds_to_settle;
  return out;
}

Json write_claim(const Claim& claim, const std::string& table) {
  Json out{{"table", table},
           {"label", claim.label},
           {"group", claim.group},
           {"published", as_speedup(claim, claim.published)}};
  out.update(write_outcome(claim, claim.ours));
  if (claim.authors) out["authors"] = write_outcome(claim, *claim.authors);
  if (!claim.ours.doubts.warnings.empty()) out["warnings"] = claim.ours.doubts.warnings;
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
  std::set<std::string> usable_sets;
  for (const Reproduction& table : tables)
    usable_sets.insert(table.authors_sets.begin(), table.authors_sets.end());
  const std::vector<AuthorsBuild> authors =
      examine_builds(options.authors, {usable_sets.begin(), usable_sets.end()});
  Folder folder(options.folder, options.overwrite, terms_of(tables, options.time_scale, authors));
  if (folder.is_resumed())
    observer.notice("resuming; the complete runs and tables in the folder are used as they are");

  Reproduced result;
  bench::Observer overall = observer;
  overall.progress = [&](std::string_view stage, double fraction) {
    observer.progress(fmt::format("table {} of {}: {}", result.sheets.size() + 1, tables.size(), stage),
                      fraction);
  };
  Lab lab(folder, options.time_scale, authors, overall);
  try {
    for (const Reproduction& table : tables) {
      if (observer.interrupted()) throw Interrupted();
      result.sheets.push_back(make_sheet(table, lab, folder));
    }
  } catch (const Interrupted&) {
    observer.notice(fmt::format("interrupted with {} of {} finished; the same command goes on from here",
                                result.sheets.size(), support::counted(tables.size(), "table")));
  }
  sum_up(result, lab, tables.size(), options.time_scale);
  finished(result);
  if (result.sheets.empty()) return result;

  // The report is that of raw/*.json, so the summary's name sorts first.
  folder.store("0-" + result.summary.id, to_table_file(result.summary), true);
  if (const Sheet workings = workings_table(result.sheets); !workings.rows.empty())
    folder.store(workings.id, to_table_file(workings), true);
  result.files = folder.files();
  for (fs::path& written :
       write_report(folder.files(), options.folder, folder.may_replace(), options.style, observer))
    result.files.push_back(std::move(written));
  if (!observer.interrupted()) folder.finish();
  return result;
}

std::string to_json(const Reproduced& reproduced) {
  Json out{{"findings", reproduced.findings},
           {"tally", Json::object()},
           {"independent", Json::object()},
           {"claims", Json::array()},
           {"machine", Json::object()},
           {"warnings", reproduced.summary.warnings},
           {"tables", Json::array()},
           {"files", std::vector<std::string>(reproduced.files.begin(), reproduced.files.end())}};
  for (const Sheet& sheet : reproduced.sheets) {
    out["tables"].push_back(Json::parse(to_table_file(sheet)));
    for (const Claim& claim : sheet.claims) out["claims"].push_back(write_claim(claim, sheet.id));
  }
  const Tally independent = independent_claims(reproduced.sheets);
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    const char* name = verdict_names.at(i);
    out["tally"][name] =
        std::ranges::count_if(out["claims"], [&](const Json& claim) { return claim["verdict"] == name; });
    out["independent"][name] = independent.at(i);
  }
  for (const auto& [name, value] : reproduced.summary.facts) out["machine"][name] = value;
  return support::json_text(out, 2);
}

}  // namespace esidh::reproduce
