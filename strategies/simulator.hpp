#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "strategies/cost_model.hpp"
#include "strategies/plan.hpp"

namespace esidh::strategies {

/// How a plan would run if every operation took exactly its cost.
struct Timeline {
  int lanes = 1;
  std::vector<Time> start;  ///< By step.
  std::vector<Time> end;
  Time makespan = 0;
  Time overhead = 0;       ///< Of the phase, the team and its forks, outside the makespan.
  Time work = 0;           ///< The sum of the tasks' costs.
  Time critical_path = 0;  ///< The costliest path of dependencies.

  [[nodiscard]] Time total() const { return makespan + overhead; }
  /// No schedule of these tasks on these lanes is shorter. Another strategy has other tasks.
  [[nodiscard]] Time lower_bound() const { return std::max(critical_path, (work + lanes - 1) / lanes); }
};

/// Runs the plan as the executor does, on `threads` threads if that is fewer than its lanes. The costs need
/// not be those that it was made with.
Timeline simulate(const Plan& plan, const CostModel& costs, int threads = max_lanes);

/// The number of tasks, by operation and degree.
std::map<std::pair<Op, int>, int> count_operations(const TaskGraph& graph);

}  // namespace esidh::strategies
