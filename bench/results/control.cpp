#include "bench/results/control.hpp"

#include <algorithm>
#include <cmath>

namespace esidh::bench {
namespace {

/// For each round, the cores' times joined one by one.
template <class Join>
Samples across_cores(const Control& control, Join join) {
  Samples joined = control.cores_ns.at(0);
  for (std::size_t core = 1; core < control.cores_ns.size(); ++core)
    std::ranges::transform(joined, control.cores_ns[core], joined.begin(), join);
  return joined;
}

}  // namespace

Samples slowest_core_ns(const Control& control) { return across_cores(control, std::ranges::max); }
Samples fastest_core_ns(const Control& control) { return across_cores(control, std::ranges::min); }

Samples combined_ns(const Control& control) {
  return across_cores(control, [](double a, double b) { return 1 / (1 / a + 1 / b); });
}

Rounds clean_rounds(const Control& control) {
  const Samples slowest = slowest_core_ns(control);
  const Samples fastest = fastest_core_ns(control);
  Rounds rounds;
  double best = HUGE_VAL;
  for (std::size_t round = 0; round < slowest.size(); ++round) {
    if (slowest[round] > equal_tolerance * fastest[round]) continue;
    rounds.push_back(round);
    best = std::min(best, slowest[round]);
  }
  const double limit =
      std::min(quiet_tolerance * best, crowding_tolerance * tenth_percentile(control.alone_ns));
  std::erase_if(rounds, [&](std::size_t round) { return slowest[round] > limit; });
  return rounds;
}

Estimate ratio_in(const Rounds& rounds, const Samples& numerator, const Samples& denominator,
                  double seconds) {
  Samples chosen;
  for (const std::size_t round : rounds) chosen.push_back(numerator.at(round) / denominator.at(round));
  return median_of(chosen,
                   seconds * static_cast<double>(rounds.size()) / static_cast<double>(numerator.size()));
}

}  // namespace esidh::bench
