#include "bench/results/summary.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "bench/results/control.hpp"

namespace esidh::bench {
namespace {

std::optional<Estimate> median_in(const Results& results, const Samples& samples, const Rounds& rounds) {
  if (rounds.size() < min_rounds_for_interval) return std::nullopt;
  Samples chosen;
  for (const std::size_t round : rounds) chosen.push_back(samples.at(round));
  return median_of(
      chosen, results.seconds * static_cast<double>(chosen.size()) / static_cast<double>(samples.size()));
}

/// Medians do not multiply as the ratios of one round do, so the shown capacity is taken from the other two.
/// Cores cannot deliver more than their number. If they seem to, a neighbour slowed the one-core samples, and
/// the own speed-up is too high by as much. The efficiency does not depend on those samples.
void reconcile(TeamSummary& team, double cores) {
  const double seeming = team.own_speedup.value / team.efficiency.value;
  const double capacity = std::min(seeming, cores);
  team.shown_capacity = {capacity};
  if (const auto& ends = team.capacity.interval)
    team.shown_capacity.interval = {std::min(ends->low, capacity), std::max(ends->high, capacity)};
  team.shown_speedup = seeming <= cores ? team.own_speedup : Estimate{cores * team.efficiency.value};
  if (const auto& ends = team.efficiency.interval; ends && seeming > cores)
    team.shown_speedup.interval = {cores * ends->low, cores * ends->high};
}

TeamSummary summarise_team(const Results& results, const Row& row) {
  const Samples own = row.totals_ns();
  const Samples& alone = row.control.alone_ns;
  const Samples combined = combined_ns(row.control);
  const Samples spread = ratios(slowest_core_ns(row.control), fastest_core_ns(row.control));
  const auto efficiency_between = [&](double least_spread, double most_spread) -> std::optional<AtDistance> {
    Rounds rounds;
    for (std::size_t round = 0; round < own.size(); ++round) {
      if (spread[round] >= least_spread && spread[round] <= most_spread) rounds.push_back(round);
    }
    if (!rounds.empty()) rounds = by_distance(row.control, rounds)[0];
    const std::optional<Estimate> found = median_in(results, ratios(combined, own), rounds);
    if (!found) return std::nullopt;
    return AtDistance{*found, crossing_in(row.control, rounds), rounds.size()};
  };
  std::vector<AtDistance> on_equal_cores;
  const std::vector<Rounds> calm = calm_rounds(results, row.control);
  for (const Rounds& rounds : calm) {
    if (rounds.size() < min_rounds_for_interval) continue;
    on_equal_cores.push_back({speedup_in(rounds, results, row.control, alone, own),
                              crossing_in(row.control, rounds), rounds.size()});
  }
  const auto cores = static_cast<double>(row.control.cpus.size());
  Samples capacities = ratios(alone, combined);
  for (double& each : capacities) each = std::min(each, cores);
  TeamSummary team{paired_ratio(alone, own, results.seconds),
                   median_of(capacities, results.seconds),
                   paired_ratio(combined, own, results.seconds),
                   calm.empty() ? 0 : calm[0].size(),
                   std::move(on_equal_cores),
                   efficiency_between(1, equal_tolerance),
                   efficiency_between(unequal_threshold, HUGE_VAL)};
  reconcile(team, cores);
  return team;
}

Comparison compare_rows(const Results& results, const Row& row, std::size_t other) {
  const Samples own = row.totals_ns();
  const Samples theirs = results.rows[other].totals_ns();
  Comparison comparison{other, ratio_of_rows(results, results.rows[other], row, row.samples_ns.size())};
  comparison.of_means = mean(theirs) / mean(own);
  if (row.contestant.cores == 1 && results.rows[other].contestant.is_peer()) {
    const HostStates states = host_states(results);
    comparison.when_quiet = median_in(results, ratios(theirs, own), states.quiet);
    comparison.when_disturbed = median_in(results, ratios(theirs, own), states.disturbed);
  }
  if (!row.has_control() || results.rows[other].contestant.cores > 1) return comparison;
  // A control vouches only for its own series, so the step between one-core rows takes all rounds.
  const Samples& alone = row.control.alone_ns;
  if (const Rounds clean = clean_rounds(results, row.control); clean.size() >= min_rounds_for_interval) {
    comparison.on_equal_cores = product(speedup_in(clean, results, row.control, alone, own),
                                        paired_ratio(theirs, alone, results.seconds));
    comparison.crossing_ns = crossing_in(row.control, clean);
  }
  return comparison;
}

Summary summarise_row(const Results& results, const Row& row) {
  const Contestant& who = row.contestant;
  const auto timing = [&](const Samples& samples) {
    return Timing{tenth_percentile(samples), median_of(samples, results.seconds)};
  };
  const auto compare_with = [&](std::size_t other) { return compare_rows(results, row, other); };

  Summary summary;
  for (const Samples& samples : row.samples_ns) summary.parts.push_back(timing(samples));
  summary.total = timing(row.totals_ns());
  const auto baseline = baseline_of(results, who);
  if (baseline) summary.speedup = compare_with(*baseline);
  summary.total.paired_ns =
      summary.speedup ? median(results.rows[summary.speedup->row].totals_ns()) / summary.speedup->ratio.value
                      : summary.total.median_ns.value;
  double sum_of_parts = 0;
  for (const Timing& part : std::span(summary.parts).subspan(description_of(who.job).first_in_total))
    sum_of_parts += part.median_ns.value;
  for (Timing& part : summary.parts)
    part.paired_ns = part.median_ns.value / sum_of_parts * summary.total.paired_ns;
  // The control of a peer runs our job, so it says nothing of how the peer scales.
  if (row.has_control() && !who.is_peer()) summary.team = summarise_team(results, row);
  for (std::size_t i = 0; !who.is_peer() && i < results.rows.size(); ++i) {
    const Row& other = results.rows[i];
    if (!other.measured() || &other == &row) continue;
    if (other.contestant.is_peer() && are_rivals(who, other.contestant))
      summary.peers.push_back(compare_with(i));
    if (baseline && who.cores > 1 && other.contestant.cores == who.cores &&
        same_but_for_cores(results.rows[*baseline], other))
      summary.same_cores = compare_with(i);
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
    if (other.operation != contestant.operation) continue;
    if (other.params == results.baseline || contestant.job == Job::operation) return i;
    const bool is_its_sidh = contestant.job == Job::exchange && contestant.extended && !other.extended;
    if (other.params != contestant.params && !is_its_sidh) continue;
    if (!best || rank(other) < rank(results.rows[*best].contestant)) best = i;
  }
  return best;
}

Estimate ratio_of_rows(const Results& results, const Row& top, const Row& bottom, std::size_t part) {
  // Only one-core rows and peers take turns part by part.
  if (part < top.samples_ns.size() || top.contestant.cores > 1 || bottom.contestant.cores > 1)
    return paired_ratio(top.samples_of(part), bottom.samples_of(part), results.seconds);
  const std::size_t first = description_of(results.job()).first_in_total;
  return paired_ratio_of_sums(std::span(top.samples_ns).subspan(first),
                              std::span(bottom.samples_ns).subspan(first), results.seconds);
}

bool same_but_for_cores(const Row& a, const Row& b) {
  Contestant changed = a.contestant;
  changed.cores = b.contestant.cores;
  changed.batch = b.contestant.batch;
  if (a.automatic && b.automatic) changed.variant = b.contestant.variant;
  return changed == b.contestant;
}

std::optional<double> predicted_speedup(const Results& results, const Row& row) {
  const auto baseline = baseline_of(results, row.contestant);
  if (!baseline || !row.predicted() || !results.rows[*baseline].predicted()) return std::nullopt;
  const Row& base = results.rows[*baseline];
  // Two sets' costs are calibrated apart, so the measured ratio of their one-core rows is the better link.
  for (const Row& alone : results.rows) {
    if (alone.measured() && alone.predicted() && alone.contestant.cores == 1 &&
        same_but_for_cores(alone, row)) {
      return ratio_of_rows(results, base, alone, base.samples_ns.size()).value * alone.predicted_total_ns() /
             row.predicted_total_ns();
    }
  }
  return base.predicted_total_ns() / row.predicted_total_ns();
}

Summaries summarise(const Results& results) {
  Summaries summaries;
  summaries.reserve(results.rows.size());
  for (const Row& row : results.rows) {
    summaries.push_back(row.measured() ? std::optional(summarise_row(results, row)) : std::nullopt);
  }
  return summaries;
}

double widest_margin(const Summaries& summaries) {
  std::vector<double> of_ratios;
  double of_times = 0;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    const std::optional<Summary>& summary = summaries[i];
    if (!summary) continue;
    of_times = std::max(of_times, summary->total.median_ns.margin());
    std::vector<Comparison> comparisons = summary->peers;
    if (summary->speedup && summary->speedup->row != i) comparisons.push_back(*summary->speedup);
    for (const Comparison& each : comparisons)
      of_ratios.push_back(std::max(each.ratio.margin(), each.on_equal_cores.value_or(each.ratio).margin()));
    if (const auto& team = summary->team)
      of_ratios.insert(of_ratios.end(),
                       {team->own_speedup.margin(), team->capacity.margin(), team->efficiency.margin()});
  }
  return of_ratios.empty() ? of_times : std::ranges::max(of_ratios);
}

}  // namespace esidh::bench
