#include "strategies/planner.hpp"

#include <gmpxx.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "strategies/plans/simulator.hpp"
#include "strategies/plans/verifier.hpp"
#include "tests/strategies/support.hpp"

namespace esidh::strategies {
namespace {

/// Everything that an executor reads.
std::vector<std::int64_t> flattened(const Plan& plan) {
  std::vector<std::int64_t> all(plan.ordering.waits.begin(), plan.ordering.waits.end());
  for (std::size_t i = 0; i < plan.graph.tasks.size(); ++i) {
    const Task& task = plan.graph.tasks[i];
    const Ordering::Entry& entry = plan.ordering.tasks[i];
    all.insert(all.end(), {static_cast<int>(task.op), task.degree, task.scalar, task.position, task.inputs[0],
                           task.inputs[1], task.inputs[2], entry.core, entry.wait_count, plan.slot_of[i]});
  }
  return all;
}

Time longest_path(const TaskGraph& graph, const CostModel& costs) {
  std::vector<Time> ends;
  Time longest = 0;
  for (const Task& task : graph.tasks) {
    Time ready = 0;
    for (const Value input : task.inputs) ready = std::max(ready, input >= 0 ? ends.at(input) : 0);
    longest = std::max(longest, ends.emplace_back(ready + costs.of(task)));
  }
  return longest;
}

class PlansOfSteps : public testing::TestWithParam<int> {};

TEST_P(PlansOfSteps, AreReproducibleAndRespectTheirLowerBoundOnEveryNumberOfCores) {
  const CostModel costs = sample_costs();
  constexpr std::int64_t effort = 10'000;
  for (const PhaseSpec& spec : sample_phases(GetParam())) {
    for (const Schedule schedule : {Schedule::graph, Schedule::per_curve}) {
      Planner planner(spec, costs, schedule, effort);
      Planner from_above(spec, costs, schedule, effort);
      from_above.search_up_to(max_cores);
      for (int cores = 1; cores <= max_cores; ++cores) {
        SCOPED_TRACE(describe(spec) + " on " + std::to_string(cores) + " cores");
        const Plan plan = planner.plan(cores);
        ASSERT_EQ(plan.ordering.cores, cores);
        ASSERT_EQ(flattened(plan), flattened(from_above.plan(cores)));
        const Time work = total_cost(plan.graph, costs);
        const Timeline timeline = simulate(plan, costs);
        ASSERT_EQ(timeline.lower_bound(),
                  std::max(longest_path(plan.graph, costs), (work + cores - 1) / cores));
        ASSERT_GE(timeline.makespan, timeline.lower_bound());
        ASSERT_EQ(simulate(plan, costs, 1).makespan, work);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, PlansOfSteps, testing::Values(1, 2, 3, 13), testing::PrintToStringParamName());

TEST(Planner, RefusesACoreCountOutOfRange) {
  const BareChain chain(5, 1, 1);
  for (const int cores : {-1, 0, max_cores + 1}) {
    EXPECT_THROW(plan_phase(chain.spec, chain.costs, cores, Schedule::graph), std::invalid_argument);
  }
}

TEST(Planner, BeatsOneCoreAndThePerCurveScheduleInEveryPhase) {
  const CostModel costs = sample_costs();
  for (const PhaseSpec& spec : sample_phases(40)) {
    const auto makespan = [&](int cores, Schedule schedule) {
      return simulate(plan_phase(spec, costs, cores, schedule), costs).makespan;
    };
    for (const int cores : {2, 8}) {
      EXPECT_LT(makespan(cores, Schedule::graph),
                std::min(makespan(1, Schedule::graph), makespan(cores, Schedule::per_curve)))
          << describe(spec) << " on " << cores;
    }
  }
}

TEST(Planner, NeverTakesLongerWithAFurtherCoreHoweverSlow) {
  CostModel costs = sample_costs();
  for (const Paces& paces :
       {Paces{}, Paces{1000, 1000, 1600, 1600, 1600, 1600, 9000, 9000, 9000, 9000},
        Paces{1000, 50'000, 50'000, 50'000, 50'000, 50'000, 50'000, 50'000, 50'000, 50'000}}) {
    costs.paces = paces;
    for (const PhaseSpec& spec : sample_phases(24)) {
      Planner planner(spec, costs, Schedule::graph, 10'000);
      Time before = planner.time(1);
      for (int cores = 2; cores <= (paces.empty() ? 20 : std::ssize(paces)); ++cores) {
        const Time time = planner.time(cores);
        EXPECT_LE(time, std::exchange(before, time)) << describe(spec) << " on " << cores;
      }
    }
  }
}

TEST(Planner, GivesASlowCoreLessWorkAndBeatsTheStaticPlanOnIt) {
  CostModel costs = sample_costs();
  costs.paces = {1000, 2000};
  for (const Start start : {Start::fixed_basis, Start::given_basis}) {
    const PhaseSpec spec = one_part_phase(start, {3, 100});
    const Plan adapted = plan_phase(spec, costs, 2, Schedule::graph);
    std::array<Time, 2> work{};
    for (std::size_t task = 0; task < adapted.graph.tasks.size(); ++task)
      work.at(adapted.ordering.tasks[task].core) += costs.of(adapted.graph.tasks[task]);
    EXPECT_NEAR(static_cast<double>(work[0]) / static_cast<double>(work[1]), 2, 0.4);

    const Timeline timeline = simulate(adapted, costs);
    EXPECT_DOUBLE_EQ(timeline.capacity, 1.5);
    EXPECT_GE(timeline.makespan, std::max(work[0], 2 * work[1]));
    const Plan fixed = plan_phase(spec, costs, 2, Schedule::static_graph);
    EXPECT_EQ(flattened(fixed), flattened(plan_phase(spec, sample_costs(), 2, Schedule::graph)));
    EXPECT_LT(timeline.makespan, simulate(fixed, costs).makespan * 9 / 10);
  }
}

TEST(Planner, PacksEvaluationsOnATeamWherePacksAreCheaper) {
  CostModel costs = sample_costs();
  const PhaseSpec spec = one_part_phase(Start::fixed_basis, {3, 100});
  const Plan unpacked = plan_phase(spec, costs, 2, Schedule::graph);
  costs.full_pack = 2;
  costs.set(Op::evaluate_packed, 3, costs.of(Op::evaluate, 3) * 6 / 10);
  const Plan packed = plan_phase(spec, costs, 2, Schedule::graph);
  EXPECT_LT(simulate(packed, costs).makespan, simulate(unpacked, costs).makespan * 9 / 10);
  // The tree changes too, since evaluations have become cheaper.
  EXPECT_GT(count_operations(packed.graph).at({Op::evaluate, 3}),
            count_operations(unpacked.graph).at({Op::evaluate, 3}));
}

TEST(Planner, GivesHostsAsManyGuestsAsPay) {
  CostModel costs = sample_costs();
  const PhaseSpec spec = one_part_phase(Start::given_basis, {3, 60});
  costs.full_pack = 4;
  costs.set(Op::evaluate_packed, 3, costs.of(Op::evaluate, 3) * 6 / 10);
  const Plan alone = plan_phase(spec, costs, 1, Schedule::graph);
  costs.pack_shares = {{{Op::multiply, 3}, {700, 600, 1000}}, {{Op::ladder_add, 0}, {600}}};
  const Plan hosting = plan_phase(spec, costs, 1, Schedule::graph);
  EXPECT_LT(simulate(hosting, costs).makespan, simulate(alone, costs).makespan * 9 / 10);
  std::set<std::pair<Op, int>> packs;
  for (std::size_t index = 0; index < hosting.graph.tasks.size(); ++index) {
    const Task& task = hosting.graph.tasks[index];
    if (task.pack != Task::Pack::last || task.op == Op::evaluate) continue;
    if (!packs.insert({task.op, task.pack_size}).second) continue;
    Plan strange = hosting;
    strange.graph.tasks[index - 1].op = task.op;
    EXPECT_TRUE(find_race(strange));
  }
  EXPECT_EQ(packs, (std::set<std::pair<Op, int>>{{Op::multiply, 2}, {Op::multiply, 3}, {Op::ladder_add, 2}}));
}

TEST(Planner, ConstructsEachStepOnceAndKeepsPublicValuesInSlotsOfTheirOwn) {
  for (const PhaseSpec& spec : sample_phases(13)) {
    if (spec.start == Start::bare) continue;
    const Plan plan = plan_phase(spec, sample_costs(), 3, Schedule::graph);
    mpz_class degree = 1;
    std::set<std::pair<std::uint32_t, bool>> uses;
    for (std::size_t i = 0; i < plan.graph.tasks.size(); ++i) {
      const Task& task = plan.graph.tasks[i];
      if (task.op == Op::construct) degree *= task.degree;
      uses.emplace(plan.slot_of[i], is_public(task));
    }
    mpz_class wanted = 1;
    for (const auto& [ell, exponent] : spec.parts) {
      for (int i = 0; i < exponent; ++i) wanted *= ell;
    }
    EXPECT_EQ(degree, wanted) << describe(spec);
    EXPECT_EQ(uses.size(), plan.slots) << describe(spec);
    EXPECT_LT(plan.slots, plan.graph.tasks.size()) << describe(spec);
  }
}

TEST(ForkJoin, ForksOnceForEachCurveWithSeveralEvaluationsAndPaysForEachFork) {
  CostModel costs = sample_costs();
  costs.fork = 1000;
  const PhaseSpec spec = one_part_phase(Start::fixed_basis, {3, 20});
  const Plan forked = plan_phase(spec, costs, 2, Schedule::fork_join);
  int forks = 0;
  for (const Ordering::Stage& stage : forked.ordering.stages) {
    forks += stage.forks ? 1 : 0;
    for (std::uint32_t task = stage.first; task < stage.end; ++task)
      EXPECT_EQ(forked.graph.tasks[task].op == Op::evaluate, stage.forks) << task;
  }
  // A key generation carries three points over each of its 20 curves.
  EXPECT_EQ(forks, 20);
  EXPECT_EQ(simulate(forked, costs).total(),
            simulate(plan_phase(spec, costs, 2, Schedule::per_curve), costs).total() + 20 * 1000);
  EXPECT_TRUE(plan_phase(spec, costs, 1, Schedule::fork_join).ordering.stages.empty());
}

TEST(PerCurve, JoinsEveryCoreBeforeAndAfterTheEvaluationsOfEachStep) {
  for (const PhaseSpec& spec : sample_phases(9)) {
    if (spec.start == Start::bare) continue;
    for (const int cores : {2, 3, 8}) {
      SCOPED_TRACE(describe(spec) + " on " + std::to_string(cores) + " cores");
      const Plan plan = plan_phase(spec, sample_costs(), cores, Schedule::per_curve);
      const std::vector<Task>& tasks = plan.graph.tasks;
      const auto after = forced_order(plan.ordering);
      const auto stage = [&](std::size_t i) {
        return std::pair{tasks[i].curve, tasks[i].op == Op::evaluate};
      };
      int unordered = 0;
      int unjoined = 0;
      for (std::size_t later = 0; later < tasks.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
          if (after[later][earlier]) continue;
          ++(stage(earlier) == stage(later) ? unordered : unjoined);
        }
      }
      EXPECT_EQ(unjoined, 0);
      EXPECT_GT(unordered, 0) << "nothing runs in parallel";
    }
  }
}

TEST(PerCurve, TakesOneRoundOfEvaluationsAfterAnotherOnABareChain) {
  const BareChain chain(30, 258, 228);
  for (const int cores : {2, 3, 8}) {
    const Plan plan = plan_phase(chain.spec, chain.costs, cores, Schedule::per_curve);
    Time wanted = 0;
    std::vector<int> evaluations(30);
    for (const Task& task : plan.graph.tasks) {
      if (task.op != Op::evaluate) wanted += 258;
      if (task.op == Op::evaluate && evaluations.at(task.curve)++ % cores == 0) wanted += 228;
    }
    EXPECT_EQ(simulate(plan, chain.costs).makespan, wanted) << cores;
  }
}

TEST(ResidueBits, AreThoseOfTheLargestResidue) {
  const auto power = [](int ell, int exponent) {
    mpz_class value;
    mpz_ui_pow_ui(value.get_mpz_t(), ell, exponent);
    return value;
  };
  const auto bits_below = [](const mpz_class& n) { return mpz_sizeinbase(mpz_class(n - 1).get_mpz_t(), 2); };
  for (const int ell : {2, 3, 5, 7, 11, 13, 17, 31, 113, 127}) {
    for (int e = 1; bits_below(power(ell, e)) <= 1536; ++e) {
      ASSERT_EQ(residue_bits({{ell, e}}), bits_below(power(ell, e))) << ell << '^' << e;
      for (int threes = 1; ell > 3 && threes < 500; threes += 13) {
        ASSERT_EQ(residue_bits({{3, threes}, {ell, e}}), bits_below(power(3, threes) * power(ell, e)));
      }
    }
  }
}

}  // namespace
}  // namespace esidh::strategies
