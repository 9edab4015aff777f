#include "engine/plan_runner.hpp"

#include "parallel/fork_join.hpp"
#include "parallel/stack.hpp"
#include "strategies/simulator.hpp"

namespace esidh::engine {

PlanRunner::PlanRunner(parallel::FunctionRef<strategies::Plan(int)> plan_for, int cores,
                       const strategies::CostModel& costs, const Operations& operations, FixedBases* fixed)
    : serial_(plan_for(1), operations, fixed) {
  if (cores == 1) return;
  const strategies::Plan& plan = parallel_.emplace(plan_for(cores), operations, fixed).plan();
  executor_.emplace(plan.ordering);
  const strategies::Time serial_time = simulate(serial_.plan(), costs).makespan;
  serial_is_faster_ = {true, true};
  for (int threads = 2; threads <= cores; ++threads) {
    serial_is_faster_.push_back(threads < cores && serial_time <= simulate(plan, costs, threads).makespan);
  }
}

int PlanRunner::run_on_team(parallel::Team& team, const BoundPlan& plan, parallel::Executor& executor) const {
  if (!plan.plan().ordering.stages.empty()) {
    return parallel::run_fork_join(
        team, plan.plan().ordering, [&](std::uint32_t task, int thread) { plan.run_task(task, thread); },
        [&] { plan.wipe_stack(); });
  }
  executor.reset();
  const int given = team.run([&](int thread, int threads) {
    if (serial_is_faster_[threads]) return;
    executor.run_share(thread, threads, [&](std::uint32_t task) { plan.run_task(task, thread); });
    plan.wipe_stack();
  });
  return serial_is_faster_[given] ? 0 : given;
}

Run PlanRunner::run(parallel::Team& team, const Inputs& inputs) {
  parallel::require_stack(parallel::phase_stack);
  if (parallel_ && executor_) {
    Run shared(*parallel_, inputs);
    shared.threads = run_on_team(team, *parallel_, *executor_);
    if (shared.threads > 0) return shared;
  }
  Run alone(serial_, inputs);
  serial_.run_alone();
  return alone;
}

}  // namespace esidh::engine
