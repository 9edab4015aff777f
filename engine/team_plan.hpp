#pragma once

#include <span>
#include <vector>

#include "engine/crossings.hpp"
#include "parallel/executor.hpp"
#include "parallel/timing/pace_meter.hpp"

namespace esidh::engine {

/// A bound plan with what a team needs to run it, and to tell how long that would take.
class TeamPlan {
 public:
  TeamPlan(strategies::Plan plan, strategies::CostModel costs, const Operations& operations,
           FixedBases* fixed);

  [[nodiscard]] BoundPlan& bound() { return bound_; }
  [[nodiscard]] int cores() const { return bound_.plan().ordering.cores; }

  /// The simulated time at the paces that it was made for.
  [[nodiscard]] strategies::Time time() const { return time_; }
  /// The time that it would take if its core i had the pace paces[first + i * stride].
  [[nodiscard]] strategies::Time expected_time(std::span<const strategies::Time> paces, int first = 0,
                                               int stride = 1) const;

  /// Call before each run, outside the parallel region.
  void reset() { executor_.reset(); }
  /// The team's thread `thread` runs the share of `core` among `threads`, and reports its pace to the meter.
  void run_share(int core, int threads, int thread, parallel::PaceMeter& meter);

 private:
  BoundPlan bound_;
  parallel::Executor executor_;
  Crossings crossings_;
  strategies::Time time_;
  strategies::Paces paces_;             ///< There is one for each core.
  std::vector<strategies::Time> work_;  ///< Each core's tasks and crossings take this long at full pace.
};

}  // namespace esidh::engine
