#include "bench/results/summary.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <set>
#include <utility>

namespace esidh::bench {
namespace {

Timing timing(Samples samples) { return {tenth_percentile(samples), quantile(samples, 0.5)}; }

Summary summarise_row(const Results& results, const Row& row) {
  const auto own_totals = row.totals_ns();
  const auto compare_with = [&](std::size_t other) {
    return Comparison{other, paired_ratio(results.rows[other].totals_ns(), own_totals, results.seed)};
  };

  Summary summary;
  for (const Phase phase : phases) summary.phases[phase] = timing(row.samples_ns[phase]);
  summary.total = timing(own_totals);
  if (const auto baseline = baseline_of(results, row.contestant)) summary.speedup = compare_with(*baseline);
  if (row.contestant.is_peer()) return summary;
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const Row& other = results.rows[i];
    if (other.measured() && other.contestant.is_peer() && are_rivals(row.contestant, other.contestant)) {
      summary.peers.push_back(compare_with(i));
    }
  }
  return summary;
}

}  // namespace

std::optional<std::size_t> baseline_of(const Results& results, const Contestant& contestant) {
  // SIDH sets come before eSIDH sets, then the nearer in size, then the earlier row.
  const auto rank = [&](const Contestant& other) {
    return std::pair(other.extended, std::abs(other.prime_bits - contestant.prime_bits));
  };
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const Contestant& other = results.rows[i].contestant;
    if (!results.rows[i].measured() || other.is_peer() || other.cores != 1) continue;
    if (other.params == results.baseline) return i;
    if (other.params != contestant.params && !(contestant.extended && !other.extended)) continue;
    if (!best || rank(other) < rank(results.rows[*best].contestant)) best = i;
  }
  return best;
}

std::optional<double> predicted_speedup(const Results& results, const Row& row) {
  const auto baseline = baseline_of(results, row.contestant);
  if (!baseline || !row.predicted() || !results.rows[*baseline].predicted()) return std::nullopt;
  return static_cast<double>(results.rows[*baseline].predicted_total_ns()) /
         static_cast<double>(row.predicted_total_ns());
}

std::vector<std::optional<Summary>> summarise(const Results& results) {
  std::vector<std::optional<Summary>> summaries;
  summaries.reserve(results.rows.size());
  for (const Row& row : results.rows) {
    summaries.push_back(row.measured() ? std::optional(summarise_row(results, row)) : std::nullopt);
  }
  return summaries;
}

std::string peer_heading(std::size_t index) {
  return index == 0 ? "vs peer" : fmt::format("vs peer {}", index + 1);
}

std::vector<std::string> ratio_notes(const Results& results,
                                     const std::vector<std::optional<Summary>>& summaries) {
  std::map<std::pair<std::string, std::size_t>, std::set<std::string>> uses;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    const Contestant& who = results.rows[i].contestant;
    if (const auto baseline = baseline_of(results, who)) uses[{"speed-up", *baseline}].insert(who.params);
    const auto& summary = summaries[i];
    for (std::size_t peer = 0; summary && peer < summary->peers.size(); ++peer) {
      uses[{peer_heading(peer), summary->peers[peer].row}].insert(who.params);
    }
  }
  std::vector<std::string> notes;
  notes.reserve(uses.size());
  for (const auto& [use, sets] : uses) {
    notes.push_back(fmt::format("{}: over {}, for {}.", use.first,
                                describe(results.rows[use.second].contestant), fmt::join(sets, " and ")));
  }
  return notes;
}

}  // namespace esidh::bench
