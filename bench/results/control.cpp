#include "bench/results/control.hpp"

#include <algorithm>
#include <cmath>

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

Rounds clean_rounds(const Results& results, const Control& control) {
  for (const auto& [cpu, percent, process] : results.intruders) {
    if (percent >= lasting_intrusion_percent && std::ranges::count(control.cpus, cpu) > 0) return {};
  }
  const Samples slowest = slowest_core_ns(control);
  const Samples fastest = fastest_core_ns(control);
  const double crowded = crowding_tolerance * tenth_percentile(control.alone_ns);
  // Two threads of one physical core pass a flag faster than any two cores do. Both are slow then.
  Samples between_cores;
  for (std::size_t round = 0; round < fastest.size(); ++round) {
    if (fastest[round] <= crowded) between_cores.push_back(control.crossing_ns[round]);
  }
  if (between_cores.empty()) return {};
  const double far = distance_tolerance * quantile(between_cores, 0.05);
  Rounds rounds;
  Samples of_equal_cores;
  for (std::size_t round = 0; round < slowest.size(); ++round) {
    if (slowest[round] > equal_tolerance * fastest[round] || control.crossing_ns[round] > far) continue;
    rounds.push_back(round);
    of_equal_cores.push_back(slowest[round]);
  }
  if (rounds.empty()) return rounds;
  const double limit = std::min(quiet_tolerance * tenth_percentile(of_equal_cores), crowded);
  std::erase_if(rounds, [&](std::size_t round) { return slowest[round] > limit; });
  return rounds;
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

std::optional<Estimate> clean_speedup(const Results& results, const Control& control, const Samples& one_core,
                                      const Samples& team) {
  const Rounds rounds = clean_rounds(results, control);
  if (rounds.size() < min_rounds_for_interval) return std::nullopt;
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
