#pragma once

#include <span>

#include "strategies/planner.hpp"

namespace esidh::strategies {

/// How many cores, up to `most`, are worth giving to these phases. Further cores pay if they make the phases
/// 15% faster for each doubling. It judges by estimates, and searches nothing.
[[nodiscard]] int paying_cores(std::span<Planner* const> planners, int most);

}  // namespace esidh::strategies
