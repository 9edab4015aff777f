#pragma once

#include "strategies/plan.hpp"

namespace esidh::strategies {

/// The eSIDH paper's schedule, for a graph without leads. Each secret point is made on a core of its own.
/// Then, curve by curve, one core multiplies and constructs, and all share the evaluations and meet again.
/// On one lane this is the usual serial order, which keeps the fewest values alive.
Assignment assign_per_curve(const TaskGraph& graph, int lanes);

}  // namespace esidh::strategies
