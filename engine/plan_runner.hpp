#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "engine/run.hpp"
#include "engine/team_plan.hpp"
#include "parallel/latency.hpp"
#include "parallel/team.hpp"
#include "strategies/planner.hpp"

namespace esidh::engine {

/// Runs one phase on a team, by the plan that suits the paces and the crossing which the team's meter has
/// read.
///
/// A team that falls back has a plan for each of its sizes. One that the system makes smaller than it wanted
/// merges the cores' shares, or runs the serial plan where that is faster.
class PlanRunner {
 public:
  /// It serves teams like this one. The last two arguments are those of BoundPlan.
  PlanRunner(strategies::Planner& planner, const parallel::Team& team, const Operations& operations,
             FixedBases* fixed = nullptr);

  /// Loads the inputs and runs a plan. The result holds its outputs, and wipes it when it goes.
  [[nodiscard]] Run run(parallel::Team& team, const Inputs& inputs);

  /// Runs two independent phases: side by side on half of the team each, or one after the other if that is
  /// faster. The first should be the longer.
  [[nodiscard]] static std::array<Run, 2> run_both(parallel::Team& team,
                                                   const std::array<PlanRunner*, 2>& runners,
                                                   const std::array<Inputs, 2>& inputs);

  /// The simulated time on one core, or on a size that its team can have.
  [[nodiscard]] strategies::Time time_on(int threads) const;

 private:
  /// A plan for cores that lie far apart, and the ring that finds out whether they do.
  struct ForFarCores {
    ForFarCores(strategies::Plan far, const strategies::CostModel& costs, const Operations& operations,
                FixedBases* fixed);

    TeamPlan plan;
    parallel::Ring ring;
  };

  [[nodiscard]] TeamPlan& best_for(const parallel::PaceMeter& meter);
  /// These return the threads that ran, or 0 if the team was too small, and nothing ran.
  int run_on_team(parallel::Team& team, TeamPlan& plan);
  static int run_side_by_side(parallel::Team& team, const std::array<TeamPlan*, 2>& halves);
  /// The plan for half of the team, or null if the schedule runs phases only one after the other.
  [[nodiscard]] TeamPlan* half();

  int cores_;
  /// These are for the whole team, first for equal cores. A team of one has none.
  std::deque<TeamPlan> whole_;
  std::optional<ForFarCores> far_;      ///< It is there if equal cores that lie far apart gain from it.
  std::map<int, TeamPlan> smaller_;     ///< The key is the number of cores, and 1 is always there.
  std::vector<bool> serial_is_faster_;  ///< The index is the threads that a plan for more is left with.
};

}  // namespace esidh::engine
