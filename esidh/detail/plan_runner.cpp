#include "esidh/detail/plan_runner.hpp"

#include "parallel/fork_join.hpp"
#include "strategies/simulator.hpp"

namespace esidh::detail {

using parallel::FunctionRef;

PlanRunner::PlanRunner(FunctionRef<strategies::Plan(int)> plan_for, int cores,
                       const strategies::CostModel& costs, const Operations& operations)
    : serial_(plan_for(1), operations) {
  if (cores == 1) return;
  const strategies::Plan& plan = parallel_.emplace(plan_for(cores), operations).plan();
  executor_.emplace(plan.ordering);
  const strategies::Time serial_time = simulate(serial_.plan(), costs).makespan;
  serial_is_faster_ = {true, true};
  for (int threads = 2; threads <= cores; ++threads) {
    serial_is_faster_.push_back(threads < cores && serial_time <= simulate(plan, costs, threads).makespan);
  }
}

void PlanRunner::for_each_plan(FunctionRef<void(BoundPlan&)> visit) {
  visit(serial_);
  if (parallel_) visit(*parallel_);
}

int PlanRunner::run_on_team(parallel::Team& team, const BoundPlan& plan, parallel::Executor& executor) const {
  if (!plan.plan().ordering.stages.empty()) {
    return parallel::run_fork_join(
        team, plan.plan().ordering, [&](std::uint32_t step, int thread) { plan.run_step(step, thread); },
        [] { core::wipe_stack(); });
  }
  executor.reset();
  const int given = team.run([&](int thread, int threads) {
    if (serial_is_faster_[threads]) return;
    executor.run_share(thread, threads, [&](std::uint32_t step) { plan.run_step(step, thread); });
    core::wipe_stack();
  });
  return serial_is_faster_[given] ? 0 : given;
}

int PlanRunner::run(parallel::Team& team, FunctionRef<void(BoundPlan&)> load,
                    FunctionRef<void(const BoundPlan&)> read) {
  int used = 0;
  if (parallel_ && executor_) {
    load(*parallel_);
    used = run_on_team(team, *parallel_, *executor_);
    if (used > 0) read(*parallel_);
    parallel_->wipe();
  }
  if (used == 0) {
    used = 1;
    load(serial_);
    serial_.run_alone();
    read(serial_);
    serial_.wipe();
  }
  core::wipe_stack();
  return used;
}

}  // namespace esidh::detail
