#include "engine/team_plan.hpp"

#include <utility>

#include "parallel/machine/affinity.hpp"
#include "parallel/timing/handicap.hpp"
#include "strategies/plans/simulator.hpp"

namespace esidh::engine {

using strategies::Time;

TeamPlan::TeamPlan(strategies::Plan plan, strategies::CostModel costs, const Operations& operations,
                   FixedBases* fixed)
    : bound_(std::move(plan), operations, fixed),
      executor_(bound_.plan().ordering),
      crossings_(bound_),
      work_(cores()) {
  const strategies::Timeline at_full_pace = simulate(bound_.plan(), costs);
  for (std::size_t task = 0; task < at_full_pace.end.size(); ++task) {
    const strategies::Ordering::Entry& entry = bound_.plan().ordering.tasks[task];
    work_[entry.core] +=
        at_full_pace.end[task] - at_full_pace.start[task] + (entry.wait_count > 0 ? costs.handoff : 0);
  }
  costs.paces = bound_.plan().paces;
  time_ = simulate(bound_.plan(), costs).makespan;
  for (int core = 0; core < cores(); ++core) paces_.push_back(costs.pace_of(core));
}

Time TeamPlan::expected_time(std::span<const Time> paces, int first, int stride) const {
  // The cores of a plan wait for each other all along, so the one that lags most sets the time.
  Time longest = 0;
  for (int core = 0; core < cores(); ++core) {
    if (work_[core] > 0) longest = std::max(longest, time_ * paces[first + core * stride] / paces_[core]);
  }
  return longest;
}

void TeamPlan::run_share(int core, int threads, int thread, parallel::PaceMeter& meter) {
  const parallel::Worker worker(thread);
  const parallel::Ticks busy = executor_.run_share(core, threads, [&](std::uint32_t task) {
    crossings_.prefetch(task);
    worker.perform([&] { bound_.run_task(task, core); });
  });
  meter.report(thread, parallel::current_cpu(), busy, work_[core]);
  bound_.wipe_stack();
  executor_.meet(core, threads);
  for (int share = core; share < cores(); share += threads) bound_.wipe_share(share);
}

}  // namespace esidh::engine
