#include "engine/plan_runner.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/operations/builtin_costs.hpp"

namespace esidh::engine {
namespace {

/// A chain of degree 3^137 on y^2 = x^3 + x over SIKE's p434, on a team whose paces the test dictates.
class DictatedPaces : public testing::Test {
 protected:
  DictatedPaces() {
    for (int x = 2; kernel.is_zero_var(); ++x) {
      const auto found = torsion_x_var(fp2_var(field, {x, 1}), degree, curve);
      if (found && !is_neutral_var(multiplied_var(point_at(*found), degree / 3, curve))) kernel = *found;
    }
    parallel::Team alone(1, false);
    wanted = coefficient(PlanRunner(planner, alone, operations).run(alone, inputs).curve(0));
  }

  /// Runs as if thread i had just taken busy[i] over equal work. The result must be that of one core.
  const strategies::Plan& plan_after(PlanRunner& runner, parallel::Team& team, const std::vector<int>& busy) {
    for (int thread = 0; thread < team.size(); ++thread) team.meter().report(thread, -2, busy.at(thread), 1);
    team.meter().update(parallel::PaceMeter::Clock::time_point::max(), {});
    const engine::Run run = runner.run(team, inputs);
    EXPECT_EQ(run.threads, team.size());
    EXPECT_TRUE((coefficient(run.curve(0)) - wanted).is_zero_var()) << testing::PrintToString(busy);
    return run.plan().plan();
  }

  const mpz_class degree{"232066203043628532565045340531182604896544238770765380550355483363"};
  const strategies::PhaseSpec spec{
      .start = strategies::Start::given_kernel, .parts = {{3, 137}}, .finish = strategies::Finish::image};
  const Operations operations{{.prime = (degree << 216) - 1, .parts = spec.parts}, Backend::automatic};
  const core::Field& field = operations.field();
  const core::Curve<core::Fp2> curve = curve_with(core::Fp2(field), one(field));
  core::Fp2 kernel{field};
  const Inputs inputs{.curve = &curve, .kernel = &kernel};
  strategies::Planner planner{spec, builtin_costs(operations), Schedule::graph};
  core::Fp2 wanted{field};
};

TEST_F(DictatedPaces, TwoCoresRunThePlanForTheirRatioWhicheverIsSlow) {
  parallel::Team team(2, true);
  PlanRunner runner(planner, team, operations);
  EXPECT_TRUE(plan_after(runner, team, {100, 100}).paces.empty());
  std::set<const strategies::Plan*> used;
  for (const int slow : {130, 150, 175, 215, 300}) {
    const strategies::Plan& plan = plan_after(runner, team, {100, slow});
    ASSERT_EQ(plan.paces.size(), 2U) << slow;
    EXPECT_NEAR(static_cast<double>(plan.paces[1]), 10 * slow, 3 * slow);
    EXPECT_EQ(&plan_after(runner, team, {slow, 100}), &plan);
    used.insert(&plan);
  }
  EXPECT_GE(used.size(), 3U);
}

TEST_F(DictatedPaces, ALargerTeamRunsAPlanForItsSlowCores) {
  parallel::Team team(4, true);
  PlanRunner runner(planner, team, operations);
  for (const std::vector<int>& busy :
       {std::vector{200, 100, 100, 100}, {100, 200, 100, 200}, {200, 200, 100, 200}}) {
    const strategies::Paces& paces = plan_after(runner, team, busy).paces;
    EXPECT_GE(std::ranges::count(paces, 2000), std::ranges::count(busy, 200)) << testing::PrintToString(busy);
  }
}

TEST_F(DictatedPaces, TheStaticScheduleAlwaysRunsThePlanForEqualCores) {
  strategies::Planner fixed(spec, builtin_costs(operations), Schedule::static_graph);
  parallel::Team team(2, true);
  PlanRunner runner(fixed, team, operations);
  const strategies::Plan& plan = plan_after(runner, team, {100, 100});
  EXPECT_EQ(&plan_after(runner, team, {100, 200}), &plan);
  EXPECT_EQ(plan.strategies, planner.plan(2).strategies);
}

TEST_F(DictatedPaces, FarCoresEachDoubleForThemselvesAndGiveTheSameCurve) {
  strategies::PhaseSpec agreement = spec;
  agreement.start = strategies::Start::given_basis;
  agreement.points = {{strategies::only(0), strategies::only(0)}};
  agreement.kernels = {{}};
  const Operations with_ladders{{.prime = field.prime(), .parts = spec.parts, .secret_points = true},
                                Backend::automatic};
  strategies::CostModel costs = builtin_costs(with_ladders);
  costs.fetch = costs.of(strategies::Op::ladder_add, 0) / 2;
  strategies::Planner agreeing(agreement, costs, Schedule::graph);

  // Q is the image of P under (x, y) -> (-x, iy).
  const core::Basis basis{kernel, -kernel,
                          fp2_var(field, {0, 1}) * (square(kernel) + one(field)) * inverse(twice(kernel))};
  core::SecretScalar secret(spec.parts);
  secret.load(std::vector<std::uint8_t>(27, 0xb5));
  const Inputs given{.secret = &secret, .curve = &curve, .basis = &basis};
  parallel::Team alone(1, false);
  const core::Fp2 on_one = coefficient(PlanRunner(agreeing, alone, with_ladders).run(alone, given).curve(0));
  ASSERT_FALSE(on_one.equals_var(wanted));

  parallel::Team team(2, true);
  PlanRunner runner(agreeing, team, with_ladders);
  const auto tomorrow = parallel::PaceMeter::Clock::now() + std::chrono::hours(24);
  const auto plan_at = [&](double crossing_ns, int slow) {
    for (const int thread : {0, 1}) team.meter().report(thread, -2, thread == 0 ? 100 : slow, 1);
    team.meter().update(parallel::PaceMeter::Clock::time_point::max(), {});
    team.meter().note_crossing(crossing_ns, tomorrow);
    const engine::Run run = runner.run(team, given);
    EXPECT_TRUE(coefficient(run.curve(0)).equals_var(on_one)) << crossing_ns;
    return &run.plan().plan();
  };
  const auto doublings = [](const strategies::Plan* plan) {
    return std::ranges::count(plan->graph.tasks, strategies::Op::ladder_double, &strategies::Task::op);
  };
  const strategies::Plan* near = plan_at(40, 100);
  EXPECT_GT(doublings(plan_at(180, 100)), doublings(near));
  EXPECT_EQ(plan_at(40, 100), near);
  EXPECT_FALSE(plan_at(180, 200)->paces.empty());

  team.meter().note_crossing(0, {});
  const auto before = parallel::PaceMeter::Clock::now();
  ASSERT_TRUE(team.meter().wants_crossing(before));
  EXPECT_EQ(runner.run(team, given).threads, 2);
  EXPECT_FALSE(team.meter().wants_crossing(before));
}

TEST_F(DictatedPaces, EveryCoresShareIsWipedAfterARun) {
  parallel::Team team(3, true);
  PlanRunner runner(planner, team, operations);
  const BoundPlan* bound = &runner.run(team, inputs).plan();
  const std::vector<strategies::Task>& tasks = bound->plan().graph.tasks;
  for (strategies::Value task = 0; task < std::ssize(tasks); ++task) {
    if (planner.costs().storage_of(tasks[task].op) == strategies::Storage::public_value) continue;
    const std::span result(bound->workspace().place_of(task),
                           Workspace::result_limbs(operations, tasks[task]));
    ASSERT_EQ(std::ranges::count(result, 0), std::ssize(result)) << "task " << task;
  }
}

}  // namespace
}  // namespace esidh::engine
