#include "engine/plan_runner.hpp"

#include "parallel/fork_join.hpp"
#include "parallel/machine/stack.hpp"
#include "parallel/timing/handicap.hpp"
#include "strategies/plans/simulator.hpp"

namespace esidh::engine {

using parallel::PaceMeter;
using strategies::Time;

namespace {

constexpr int timed_handoffs = 16;
/// Up to this pace of the slower core, a plan for far cores gains more than one for the paces does.
constexpr Time slowest_pace_for_far = 1200;

}  // namespace

PlanRunner::ForFarCores::ForFarCores(strategies::Plan far, const strategies::CostModel& costs,
                                     const Operations& operations, FixedBases* fixed)
    : plan(std::move(far), costs, operations, fixed), ring(plan.cores(), timed_handoffs) {}

PlanRunner::PlanRunner(strategies::Planner& planner, const parallel::Team& team, const Operations& operations,
                       FixedBases* fixed)
    : cores_(team.size()) {
  const strategies::CostModel& costs = planner.costs();
  const auto add_smaller = [&](int cores) {
    if (!smaller_.contains(cores)) smaller_.try_emplace(cores, planner.plan(cores), costs, operations, fixed);
  };
  add_smaller(1);
  if (cores_ == 1) return;
  const strategies::Plan& plan =
      whole_.emplace_back(planner.plan(cores_), costs, operations, fixed).bound().plan();
  serial_is_faster_ = {true, true};
  for (int threads = 2; threads < cores_; ++threads)
    serial_is_faster_.push_back(time_on(1) <= simulate(plan, costs, threads).makespan);

  for (strategies::Plan& each : planner.plans_for_unequal(cores_, team.slow_cores()))
    whole_.emplace_back(std::move(each), costs, operations, fixed);
  if (std::optional<strategies::Plan> far = planner.plan_for_far(cores_))
    far_.emplace(std::move(*far), costs, operations, fixed);
  if (whole_.size() > 1) add_smaller(cores_ / 2);
  for (const int cores : parallel::team_sizes(cores_)) {
    if (team.falls_back() && cores < cores_) add_smaller(cores);
  }
}

TeamPlan& PlanRunner::best_for(const PaceMeter& meter) {
  const std::span<const Time> paces = meter.paces();
  if (far_ && meter.is_far() && std::ranges::max(paces) <= slowest_pace_for_far) return far_->plan;
  return *std::ranges::min_element(whole_, {},
                                   [&](const TeamPlan& plan) { return plan.expected_time(paces); });
}

Time PlanRunner::time_on(int threads) const {
  return (threads == cores_ && threads > 1 ? whole_.front() : smaller_.at(threads)).time();
}

TeamPlan* PlanRunner::half() { return whole_.size() > 1 ? &smaller_.at(cores_ / 2) : nullptr; }

int PlanRunner::run_on_team(parallel::Team& team, TeamPlan& plan) {
  const BoundPlan& bound = plan.bound();
  if (!bound.plan().ordering.stages.empty()) {
    return parallel::run_fork_join(
        team, bound.plan().ordering,
        [&](std::uint32_t task, int thread) {
          parallel::Worker(thread).perform([&] { bound.run_task(task, thread); });
        },
        [&] { bound.wipe_stack(); });
  }
  PaceMeter& meter = team.meter();
  const auto adapts = [&](int threads) { return whole_.size() > 1 && threads == cores_; };
  const auto gives_up = [&](int threads) { return threads < plan.cores() && serial_is_faster_[threads]; };
  const auto began = PaceMeter::Clock::now();
  parallel::Ring* const ring = far_ && meter.wants_crossing(began) ? &far_->ring : nullptr;
  if (ring != nullptr) ring->reset();
  plan.reset();
  const int given = team.run([&](int thread, int threads) {
    if (!gives_up(threads))
      plan.run_share(adapts(threads) ? meter.rank_of(thread) : thread, threads, thread, meter);
    if (ring != nullptr) ring->run_share(thread, threads, [](std::uint32_t /*task*/) {});
  });
  if (gives_up(given)) return 0;
  if (ring != nullptr && given == cores_) meter.note_crossing(ring->handoff_ns(given), began);
  if (adapts(given)) meter.update(began, PaceMeter::Clock::now());
  team.judge_plan([&](int threads) { return time_on(threads); });
  return given;
}

Run PlanRunner::run(parallel::Team& team, const Inputs& inputs) {
  parallel::require_stack(parallel::phase_stack);
  const int wanted = std::min(team.wanted(), cores_);
  if (wanted > 1) {
    TeamPlan& plan = wanted == cores_ ? best_for(team.meter()) : smaller_.at(wanted);
    Run shared(plan.bound(), inputs);
    shared.threads = run_on_team(team, plan);
    if (shared.threads > 0) return shared;
  }
  BoundPlan& serial = smaller_.at(1).bound();
  Run alone(serial, inputs);
  if (cores_ > 1 && wanted == 1) {
    team.run([&](int /*thread*/, int /*threads*/) { serial.run_alone(); });
    team.judge_plan([&](int threads) { return time_on(threads); });
  } else {
    serial.run_alone();
  }
  return alone;
}

/// The ranks go to the two plans in turn, so that each gets fast threads and slow ones.
int PlanRunner::run_side_by_side(parallel::Team& team, const std::array<TeamPlan*, 2>& halves) {
  PaceMeter& meter = team.meter();
  const int each = halves[0]->cores();
  const auto began = PaceMeter::Clock::now();
  for (TeamPlan* half : halves) half->reset();
  const int given = team.run([&](int thread, int threads) {
    if (threads < team.size()) return;
    const int rank = meter.rank_of(thread);
    if (rank == 2 * each) return meter.report(thread, -1, 0, 0);
    halves.at(rank % 2)->run_share(rank / 2, each, thread, meter);
  });
  if (given < team.size()) return 0;
  meter.update(began, PaceMeter::Clock::now());
  return given;
}

std::array<Run, 2> PlanRunner::run_both(parallel::Team& team, const std::array<PlanRunner*, 2>& runners,
                                        const std::array<Inputs, 2>& inputs) {
  const std::array halves{runners[0]->half(), runners[1]->half()};
  const std::span<const Time> paces = team.meter().paces();
  const auto alone_on_team = [&](int i) {
    return runners.at(i)->best_for(team.meter()).expected_time(paces);
  };
  if (team.wanted() == team.size() && halves[0] != nullptr && halves[1] != nullptr &&
      std::max(halves[0]->expected_time(paces, 0, 2), halves[1]->expected_time(paces, 1, 2)) <
          alone_on_team(0) + alone_on_team(1)) {
    parallel::require_stack(parallel::phase_stack);
    std::array both{Run(halves[0]->bound(), inputs[0]), Run(halves[1]->bound(), inputs[1])};
    both[0].threads = both[1].threads = run_side_by_side(team, halves);
    team.judge_plan([&](int threads) { return runners[0]->time_on(threads) + runners[1]->time_on(threads); });
    if (both[0].threads > 0) return both;
  }
  return {runners[0]->run(team, inputs[0]), runners[1]->run(team, inputs[1])};
}

}  // namespace esidh::engine
