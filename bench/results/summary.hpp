#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bench/results/results.hpp"

namespace esidh::bench {

struct Timing {
  double p10_ns = 0;
  Estimate median_ns;
  /// The time that tables show. On a machine whose speed changes, two rows' medians can fall in different
  /// states, and so belie their paired ratio. So a total is the baseline's median over the row's speed-up,
  /// and the parts share it in the proportions of their medians.
  double paired_ns = 0;
};

/// The time of another row's job over this row's, paired by round: above 1, this row is the faster.
struct Comparison {
  std::size_t row = 0;  ///< The other one, as an index into Results::rows.
  Estimate ratio;
  /// A team against one core also has the ratio in its clean rounds, if they are enough for an interval.
  std::optional<Estimate> on_equal_cores{};
  double crossing_ns = 0;  ///< This is the median in those rounds.
  double of_means = 0;     ///< The ratio of the mean times, which rare long waits are part of.
  /// One core against a peer has it in the quiet rounds and in the disturbed ones, likewise.
  std::optional<Estimate> when_quiet{};
  std::optional<Estimate> when_disturbed{};
};

/// A ratio from some rounds that share a distance.
struct AtDistance {
  Estimate ratio;
  double crossing_ns = 0;  ///< This is their median.
  std::size_t rounds = 0;
};

/// What a team's control adds.
struct TeamSummary {
  Estimate own_speedup;  ///< Over the same job on one core.
  /// What the cores deliver on independent jobs, in units of one core alone. It is at most their number.
  Estimate capacity;
  Estimate efficiency;  ///< The share of that which the team delivers.
  std::size_t clean_rounds = 0;
  /// The own speed-up on equal and undisturbed cores, for each distance that has enough rounds for an
  /// interval.
  std::vector<AtDistance> on_equal_cores{};
  /// The efficiency in the rounds with equal cores, and in those with unequal ones. Each is from the nearest
  /// distance that has enough of them.
  std::optional<AtDistance> efficiency_when_equal{};
  std::optional<AtDistance> efficiency_when_unequal{};
  /// The own speed-up and the capacity that tables show. The first is the second times the efficiency.
  Estimate shown_speedup{};
  Estimate shown_capacity{};
};

struct Summary {
  std::vector<Timing> parts;
  /// It comes from the rounds' totals, so only its paired time is the sum of the parts'.
  Timing total;
  std::optional<Comparison> speedup;     ///< Over the baseline.
  std::optional<Comparison> same_cores;  ///< Over the baseline's options on as many cores, for another team.
  std::vector<Comparison> peers;
  std::optional<TeamSummary> team;
};

/// One for each row; nothing for a row that was not measured.
using Summaries = std::vector<std::optional<Summary>>;
Summaries summarise(const Results& results);

/// The row that speed-ups are relative to: the first measured one-core row of the contestant's own set or,
/// for the exchange of an eSIDH set, of the SIDH set nearest in size if the run has one. For a single
/// operation it is the first row with that operation.
std::optional<std::size_t> baseline_of(const Results& results, const Contestant& contestant);

/// The time of one measured row over that of another, in a part or, with the index after the last, in total.
Estimate ratio_of_rows(const Results& results, const Row& top, const Row& bottom, std::size_t part);

/// Whether two rows differ in nothing but their cores, and in what follows from those.
bool same_but_for_cores(const Row& a, const Row& b);

/// The row's simulated speed-up over its own options on one core, times their measured one over the baseline.
std::optional<double> predicted_speedup(const Results& results, const Row& row);

/// The widest margin among the run's ratios or, if it has none, among its times. It is infinite if a ratio
/// has no interval yet.
double widest_margin(const Summaries& summaries);

}  // namespace esidh::bench
