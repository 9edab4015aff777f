#pragma once

#include "strategies/plan.hpp"

namespace esidh::strategies {

/// The eSIDH paper's schedule, for a graph without leads. Each secret point is made on a core of its own.
/// Then, curve by curve, one core multiplies and constructs, and all share the evaluations and meet again.
/// On one lane this is the usual serial order, which keeps the fewest values alive.
/// With `fork_join`, the lanes meet by the end of a parallel region and not by waiting for each other.
Assignment assign_per_curve(const TaskGraph& graph, int lanes, bool fork_join = false);

}  // namespace esidh::strategies
