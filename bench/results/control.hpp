#pragma once

#include <cstddef>
#include <vector>

#include "bench/results/results.hpp"

// What a team's control and the yardstick say about the cores. Nothing here looks at a contestant's own
// samples, so choosing rounds by it cannot favour one.

namespace esidh::bench {

/// Indices of rounds, in ascending order.
using Rounds = std::vector<std::size_t>;

/// Cores are equal in a round if the slowest takes at most this many times as long as the fastest.
inline constexpr double equal_tolerance = 1.12;
/// They are unequal if it takes at least this many times as long. In between they are neither.
inline constexpr double unequal_threshold = 1.3;
/// Equal cores are also undisturbed if the slowest is this near to its tenth percentile in such rounds.
inline constexpr double quiet_tolerance = 1.2;
/// A lower clock for many busy cores may cost up to this much over one undisturbed core. Beyond it, the cores
/// are equal only in that each has a neighbour, or that they are two threads of one physical core.
inline constexpr double crowding_tolerance = 1.4;
/// A host may move virtual cores apart. Rounds share a distance if their crossings are within this factor.
inline constexpr double distance_tolerance = 2;

/// For each round, the time of the slowest core and of the fastest.
Samples slowest_core_ns(const Control& control);
Samples fastest_core_ns(const Control& control);

/// For each round, the time in which the cores together finish one job.
Samples combined_ns(const Control& control);

/// Groups these rounds by their distance, from the nearest. Groups that are too small for an interval are
/// left out, unless all are: then the largest stays.
std::vector<Rounds> by_distance(const Control& control, Rounds rounds);
/// The median crossing of some rounds.
double crossing_in(const Control& control, const Rounds& rounds);

/// The rounds in which the cores were equal and undisturbed, by their distance.
std::vector<Rounds> calm_rounds(const Results& results, const Control& control);
/// The nearest group of those.
Rounds clean_rounds(const Results& results, const Control& control);

/// The rounds of a run, by what the yardstick took just before and just after each. It was within
/// equal_tolerance of its best both times in a quiet round, and beyond quiet_tolerance in a disturbed one.
struct HostStates {
  Rounds quiet;
  Rounds disturbed;
};
HostStates host_states(const Results& results);

/// The paired ratio of a job, or of a part of it, on one core and on the control's team, in these rounds.
Estimate speedup_in(const Rounds& rounds, const Results& results, const Control& control,
                    const Samples& one_core, const Samples& team);

}  // namespace esidh::bench
