#include "bench/report/run_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/results/summary.hpp"
#include "bench/tables/layout.hpp"

namespace esidh::bench {
namespace {

Cell count_cell(int count) { return count == 0 ? Cell() : Cell(count, 0, Source::none); }

Cell simulated(const Row& row, std::int64_t nanoseconds) {
  return row.predicted() ? milliseconds(static_cast<double>(nanoseconds), Source::simulated) : Cell();
}

Cell speedup_cell(const Results& results, const Row& row, const std::optional<Summary>& summary) {
  if (summary) return summary->speedup ? ratio_cell(summary->speedup->ratio) : Cell();
  const auto ratio = predicted_speedup(results, row);
  return ratio ? Cell(*ratio, 2, Source::simulated) : Cell();
}

}  // namespace

bool varies(const Results& results, std::string Contestant::*option) {
  std::set<std::string> values;
  for (const Row& row : results.rows) {
    if (!row.contestant.is_peer()) values.insert(row.contestant.*option);
  }
  return values.size() > 1;
}

Cell ratio_cell(const Ratio& ratio) {
  Cell cell(ratio.value, 2, Source::measured);
  if (ratio.interval) cell.interval = {ratio.interval->low, ratio.interval->high};
  return cell;
}

std::vector<std::pair<std::string, std::string>> facts_of(const Results& results) {
  const Environment& environment = results.environment;
  return {{"Date", results.date},
          {"CPU", environment.cpu},
          {"CPU features", environment.cpu_features},
          {"Cores available", std::to_string(environment.cores)},
          {"Default back end", environment.backend},
          {"Version", environment.version},
          {"Commit", environment.commit},
          {"Compiler", environment.compiler},
          {"Flags", environment.flags},
          {"Rounds", fmt::format("{}{}", results.rounds(), results.interrupted ? ", then interrupted" : "")}};
}

Table run_table(const Results& results) {
  const auto summaries = summarise(results);
  std::size_t peers = 0;
  for (const auto& summary : summaries) peers = std::max(peers, summary ? summary->peers.size() : 0);

  Table table = {"summary", fmt::format("Milliseconds for a key exchange on {}", results.environment.cpu)};
  table.headings = {"set", "variant", "schedule", "back end", "cores", "threads"};
  const bool has_edwards = std::any_of(results.rows.begin(), results.rows.end(), [](const Row& row) {
    return row.contestant.model != Contestant{}.model;
  });
  if (has_edwards) table.headings.emplace_back("model");
  table.headings.insert(table.headings.end(), phase_headings.begin(), phase_headings.end());
  table.headings.insert(table.headings.end(),
                        {"total", results.has_batches() ? "exchanges/s" : "plan", "speed-up"});
  for (std::size_t peer = 0; peer < peers; ++peer) table.headings.push_back(peer_heading(peer));

  for (std::size_t i = 0; i < summaries.size(); ++i) {
    const Row& row = results.rows[i];
    const Contestant& who = row.contestant;
    const auto& summary = summaries[i];
    std::vector<Cell> cells = {who.params + (who.compressed ? " compressed" : ""),
                               who.is_peer() ? who.peer : who.variant,
                               who.schedule,
                               who.backend,
                               count_cell(who.cores),
                               count_cell(row.threads)};
    if (has_edwards) cells.emplace_back(who.is_peer() ? "" : who.model);
    for (const Phase phase : phases) {
      cells.push_back(summary ? milliseconds(summary->phases[phase].p10_ns, Source::measured)
                              : simulated(row, row.predicted_ns[phase]));
    }
    cells.push_back(summary ? milliseconds(summary->total.p10_ns, Source::measured) : Cell());
    cells.push_back(results.has_batches() && summary
                        ? Cell(summary->exchanges_per_second(), 1, Source::measured)
                        : simulated(row, row.predicted_total_ns()));
    cells.push_back(speedup_cell(results, row, summary));
    if (summary) {
      for (const Comparison& peer : summary->peers) cells.push_back(ratio_cell(peer.ratio));
    }
    table.rows.push_back(std::move(cells));
  }
  table.notes = {
      fmt::format("Wall-clock time, as the tenth percentile of the interleaved rounds ({}), on {} with {} "
                  "cores available, "
                  "{}. gen: key generation. agree: key agreement. plan: the predicted total.",
                  results.rounds(), results.date, results.environment.cores, results.environment.compiler)};
  for (std::string& note : ratio_notes(results, summaries)) table.notes.push_back(std::move(note));
  return table;
}

}  // namespace esidh::bench
