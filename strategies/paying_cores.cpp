#include "strategies/paying_cores.hpp"

#include <algorithm>
#include <cmath>

namespace esidh::strategies {

int paying_cores(std::span<Planner* const> planners, int most) {
  constexpr double gain_per_doubling = 1.15;
  const auto time_on = [&](int cores) {
    Time sum = 0;
    for (Planner* const planner : planners) sum += planner->estimate(cores);
    return static_cast<double>(sum);
  };
  if (most == 1) return 1;
  int cores = 1;
  for (double time = time_on(1); cores < most;) {
    const int more = std::min(2 * cores, most);
    const double shorter = time_on(more);
    if (time < shorter * std::pow(gain_per_doubling, std::log2(1.0 * more / cores))) break;
    cores = more;
    time = shorter;
  }
  return cores;
}

}  // namespace esidh::strategies
