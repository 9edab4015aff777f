#include "bench/results/control.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace esidh::bench {
namespace {

/// A process that takes this much of a CPU is there all the time. A short control can still slip between its
/// time slices, and would call the cores equal.
constexpr int lasting_intrusion_percent = 40;

/// For each round, the cores' times joined one by one.
template <class Join>
Samples across_cores(const Control& control, Join join) {
  Samples joined = control.cores_ns.at(0);
  for (std::size_t core = 1; core < control.cores_ns.size(); ++core)
    std::ranges::transform(joined, control.cores_ns[core], joined.begin(), join);
  return joined;
}

/// Below 1 where a core has a higher clock while the others rest.
Estimate time_alone_over_crowded(const Control& control, double seconds) {
  const Samples fastest = fastest_core_ns(control);
  const double undisturbed = tenth_percentile(control.alone_ns);
  Samples each;
  for (std::size_t round = 0; round < fastest.size(); ++round) {
    const double alone = control.alone_ns[round];
    // No core is slower for being alone, unless a neighbour disturbed it.
    if (fastest[round] <= crowding_tolerance * std::max(alone, undisturbed))
      each.push_back(std::min(alone / fastest[round], 1.0));
  }
  return median_of(each, seconds);
}

}  // namespace

Samples slowest_core_ns(const Control& control) { return across_cores(control, std::ranges::max); }
Samples fastest_core_ns(const Control& control) { return across_cores(control, std::ranges::min); }

Samples combined_ns(const Control& control) {
  return across_cores(control, [](double a, double b) { return 1 / (1 / a + 1 / b); });
}

std::vector<Rounds> by_distance(const Control& control, Rounds rounds) {
  const auto crossing = [&](std::size_t round) { return control.crossing_ns.at(round); };
  std::ranges::stable_sort(rounds, {}, crossing);
  std::vector<Rounds> groups;
  while (!rounds.empty()) {
    // The range of crossings with the most rounds goes first, so that no border cuts through a cluster.
    auto first = rounds.begin();
    auto last = first;
    for (auto low = rounds.begin(), high = low; low != rounds.end(); ++low) {
      while (high != rounds.end() && crossing(*high) <= distance_tolerance * crossing(*low)) ++high;
      if (high - low > last - first) std::tie(first, last) = std::pair(low, high);
    }
    if (!groups.empty() && static_cast<std::size_t>(last - first) < min_rounds_for_interval) break;
    std::ranges::sort(groups.emplace_back(first, last));
    rounds.erase(first, last);
  }
  std::ranges::sort(groups, {}, [&](const Rounds& group) { return crossing(group[0]); });
  return groups;
}

double crossing_in(const Control& control, const Rounds& rounds) {
  Samples crossings;
  for (const std::size_t round : rounds) crossings.push_back(control.crossing_ns.at(round));
  return median(crossings);
}

std::vector<Rounds> calm_rounds(const Results& results, const Control& control) {
  for (const auto& [cpu, percent, process] : results.intruders) {
    if (percent >= lasting_intrusion_percent && std::ranges::count(control.cpus, cpu) > 0) return {};
  }
  const Samples slowest = slowest_core_ns(control);
  const Samples fastest = fastest_core_ns(control);
  Rounds rounds;
  Samples of_equal_cores;
  for (std::size_t round = 0; round < slowest.size(); ++round) {
    if (slowest[round] > equal_tolerance * fastest[round]) continue;
    rounds.push_back(round);
    of_equal_cores.push_back(slowest[round]);
  }
  if (rounds.empty()) return {};
  const double limit = std::min(quiet_tolerance * tenth_percentile(of_equal_cores),
                                crowding_tolerance * tenth_percentile(control.alone_ns));
  std::erase_if(rounds, [&](std::size_t round) { return slowest[round] > limit; });
  return by_distance(control, std::move(rounds));
}

Rounds clean_rounds(const Results& results, const Control& control) {
  const std::vector<Rounds> groups = calm_rounds(results, control);
  return groups.empty() ? Rounds() : groups[0];
}

HostStates host_states(const Results& results) {
  const Samples& yardstick = results.yardstick_ns;
  HostStates states;
  if (yardstick.empty()) return states;
  const double best = quantile(yardstick, 0.02);
  for (std::size_t round = 1; round < yardstick.size(); ++round) {
    const auto [faster, slower] = std::minmax(yardstick[round - 1], yardstick[round]);
    if (slower <= equal_tolerance * best) states.quiet.push_back(round);
    if (faster > quiet_tolerance * best) states.disturbed.push_back(round);
  }
  return states;
}

Estimate speedup_in(const Rounds& rounds, const Results& results, const Control& control,
                    const Samples& one_core, const Samples& team) {
  // The control encloses the team in time, and the one-core sample does not. So the team is held against the
  // control's average core, and the one-core sample gives only the share of the job that is wanted.
  const Samples combined = combined_ns(control);
  Samples over_control;
  for (const std::size_t round : rounds) {
    const double average_core = combined[round] * static_cast<double>(control.cpus.size());
    over_control.push_back(one_core.at(round) / control.alone_ns[round] * average_core / team.at(round));
  }
  const double share = static_cast<double>(rounds.size()) / static_cast<double>(team.size());
  return product(median_of(over_control, share * results.seconds),
                 time_alone_over_crowded(control, results.seconds));
}

}  // namespace esidh::bench
