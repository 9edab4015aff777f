#pragma once

#include <optional>
#include <vector>

#include "engine/run.hpp"
#include "parallel/executor.hpp"
#include "parallel/team.hpp"

namespace esidh::engine {

/// Runs a computation on a team. A plan for many cores does more work than the serial one, so both are kept:
/// a team that turns out smaller merges the cores' shares, or runs the serial plan where that is faster.
class PlanRunner {
 public:
  /// `plan_for` is asked for one core and for `cores`. The last two arguments are those of BoundPlan.
  PlanRunner(parallel::FunctionRef<strategies::Plan(int cores)> plan_for, int cores,
             const strategies::CostModel& costs, const Operations& operations, FixedBases* fixed = nullptr);

  /// Loads the inputs and runs a plan. The result holds its outputs, and wipes it when it goes.
  [[nodiscard]] Run run(parallel::Team& team, const Inputs& inputs);

 private:
  /// Returns the threads that ran the plan, or 0 if the team is so small that the serial plan is faster.
  int run_on_team(parallel::Team& team, const BoundPlan& plan, parallel::Executor& executor) const;

  BoundPlan serial_;
  std::optional<BoundPlan> parallel_;
  std::optional<parallel::Executor> executor_;
  std::vector<bool> serial_is_faster_;  ///< The index is the size of the team.
};

}  // namespace esidh::engine
