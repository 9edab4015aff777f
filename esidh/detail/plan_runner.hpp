#pragma once

#include <optional>
#include <vector>

#include "esidh/detail/bound_plan.hpp"
#include "parallel/executor.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// Runs a computation on a team. A plan for many cores does more work than the serial one, so both are kept:
/// a team that turns out smaller merges the lanes, or runs the serial plan where that is faster.
class PlanRunner {
 public:
  /// `plan_for` is asked for one core and for `cores`.
  PlanRunner(parallel::FunctionRef<strategies::Plan(int cores)> plan_for, int cores,
             const strategies::CostModel& costs, const Operations& operations);

  /// For loading what stays the same from run to run.
  void for_each_plan(parallel::FunctionRef<void(BoundPlan&)> visit);

  /// Loads a plan's inputs, runs it, lets `read` take the results, and wipes. Returns the threads that took
  /// part.
  int run(parallel::Team& team, parallel::FunctionRef<void(BoundPlan&)> load,
          parallel::FunctionRef<void(const BoundPlan&)> read);

 private:
  /// Returns the threads that ran the plan, or 0 if the team is so small that the serial plan is faster.
  int run_on_team(parallel::Team& team, const BoundPlan& plan, parallel::Executor& executor) const;

  BoundPlan serial_;
  std::optional<BoundPlan> parallel_;
  std::optional<parallel::Executor> executor_;
  std::vector<bool> serial_is_faster_;  ///< By the size of the team.
};

}  // namespace esidh::detail
