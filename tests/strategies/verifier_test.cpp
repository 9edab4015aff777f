// Faults planted in sound plans, one at a time and at every place where they fit.

#include "strategies/plans/verifier.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "tests/strategies/support.hpp"

namespace esidh::strategies {
namespace {

/// Calls `plant` for each task of each sample plan, on a copy. It returns the verifier's answer, or
/// `no_place` if the fault does not fit that task.
using Planter = std::function<std::optional<std::string>(Plan&, const PhaseSpec&, std::size_t)>;
constexpr const char* no_place = "no place";

void expect_caught(const std::string& cause, const Planter& plant) {
  int planted = 0;
  for (const PhaseSpec& spec : sample_phases(6)) {
    const Plan sound = plan_phase(spec, sample_costs(), 3, Schedule::graph, 20'000);
    for (std::size_t index = 0; index < sound.graph.tasks.size(); ++index) {
      Plan plan = sound;
      const std::optional<std::string> fault = plant(plan, spec, index);
      if (fault == no_place) continue;
      ++planted;
      ASSERT_TRUE(fault && fault->find(cause) != std::string::npos)
          << describe(spec) << ", task " << index << ": " << fault.value_or("accepted");
    }
  }
  EXPECT_GT(planted, 0);
}

TEST(FindRace, CatchesEveryDroppedWait) {
  for (const std::uint32_t keep_first : {0, 1}) {
    expect_caught("task", [&](Plan& plan, const PhaseSpec&, std::size_t index) -> std::optional<std::string> {
      Ordering::Entry& own = plan.ordering.tasks[index];
      if (own.wait_count == 0) return no_place;
      --own.wait_count;
      own.first_wait += 1 - keep_first;
      return find_race(plan);
    });
  }
}

TEST(FindRace, CatchesAWaitThatNeverEnds) {
  for (const bool on_itself : {false, true}) {
    expect_caught("for ever",
                  [&](Plan& plan, const PhaseSpec&, std::size_t index) -> std::optional<std::string> {
                    Ordering& ordering = plan.ordering;
                    if (ordering.tasks[index].wait_count == 0) return no_place;
                    std::uint32_t& wait = ordering.waits[ordering.tasks[index].first_wait];
                    if (on_itself) wait = index;
                    ordering.tasks[wait].awaited = on_itself;
                    return find_race(plan);
                  });
  }
}

TEST(FindRace, CatchesAMissingCoreOrSlot) {
  expect_caught("no core", [](Plan& plan, const PhaseSpec&, std::size_t index) {
    plan.ordering.tasks[index].core = plan.ordering.cores;
    return find_race(plan);
  });
  expect_caught("no slot", [](Plan& plan, const PhaseSpec&, std::size_t index) {
    plan.slot_of[index] = plan.slots;
    return find_race(plan);
  });
  expect_caught("incomplete", [](Plan& plan, const PhaseSpec&, std::size_t index) {
    plan.slot_of.resize(index);
    return find_race(plan);
  });
}

TEST(FindRace, LetsTwoTasksShareASlotExactlyWhenTheFirstValueIsSureToBeDead) {
  for (const PhaseSpec& spec : sample_phases(4)) {
    Plan plan = plan_phase(spec, sample_costs(), 3, Schedule::graph, 20'000);
    const std::vector<Task>& tasks = plan.graph.tasks;
    const auto after = forced_order(plan.ordering);
    plan.slots = tasks.size();
    for (std::size_t later = 0; later < tasks.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        bool dead = after[later][earlier];
        for (std::size_t reader = 0; dead && reader < tasks.size(); ++reader) {
          const auto& inputs = tasks[reader].inputs;
          dead = after[later][reader] || std::count(inputs.begin(), inputs.end(), earlier) == 0;
        }
        std::iota(plan.slot_of.begin(), plan.slot_of.end(), 0);
        plan.slot_of[later] = earlier;
        ASSERT_EQ(!find_race(plan), dead) << describe(spec) << ", tasks " << earlier << " and " << later;
      }
    }
  }
}

TEST(FindRace, HoldsPackedEvaluationsToRunningTogether) {
  CostModel costs = sample_costs();
  costs.full_pack = 2;
  costs.set(Op::evaluate_packed, 3, costs.of(Op::evaluate, 3) - 1);
  for (const int cores : {1, 2}) {
    const Plan sound =
        plan_phase(one_part_phase(Start::fixed_basis, {3, 20}), costs, cores, Schedule::per_curve);
    const std::vector<Task>& tasks = sound.graph.tasks;
    int packs = 0;
    for (std::size_t first = 0; first < tasks.size(); ++first) {
      if (tasks[first].pack != Task::Pack::deferred) continue;
      ++packs;
      std::size_t second = first + 1;
      while (sound.ordering.tasks[second].core != sound.ordering.tasks[first].core) ++second;
      Plan broken = sound, awaited = sound, overwritten = sound;
      broken.graph.tasks[second].pack = Task::Pack::none;
      awaited.ordering.tasks[first].awaited = true;
      Plan run_early = sound, skipped = sound;
      run_early.ordering.tasks[first].deferred = false;
      skipped.ordering.tasks[second].deferred = true;
      EXPECT_TRUE(find_race(broken) && find_race(awaited) && find_race(run_early) && find_race(skipped));
      if (tasks[first].inputs[0] < 0) continue;
      overwritten.slot_of[second] = sound.slot_of[tasks[first].inputs[0]];
      EXPECT_TRUE(find_race(overwritten));
    }
    EXPECT_GT(packs, 10);
  }
}

TEST(FindRace, KeepsThePointsOfALargePackUntilItsLastMemberRuns) {
  CostModel costs = sample_costs();
  costs.full_pack = 4;
  costs.set(Op::evaluate, 3, 60);
  costs.set(Op::evaluate_packed, 3, 24);
  const Plan sound = plan_phase(one_part_phase(Start::fixed_basis, {3, 20}), costs, 1, Schedule::per_curve);
  const std::vector<Task>& tasks = sound.graph.tasks;
  std::map<int, Time> cost_by_size;
  for (std::size_t last = 0; last < tasks.size(); ++last) {
    if (tasks[last].pack != Task::Pack::last) continue;
    cost_by_size[tasks[last].pack_size] = costs.of(tasks[last]);
    for (std::size_t member = last + 1 - tasks[last].pack_size; member < last; ++member) {
      EXPECT_EQ(tasks[member].pack, Task::Pack::deferred);
      Plan miscounted = sound;
      ++miscounted.graph.tasks[member].pack_size;
      EXPECT_TRUE(find_race(miscounted));
      if (tasks[member].inputs[0] < 0) continue;
      Plan overwritten = sound;
      overwritten.slot_of[last] = sound.slot_of[tasks[member].inputs[0]];
      EXPECT_TRUE(find_race(overwritten));
    }
  }
  // Packs of one to four cost 60, 72, 84 and 96 in all.
  EXPECT_EQ(cost_by_size, (std::map<int, Time>{{2, 36}, {3, 28}, {4, 24}}));
}

/// `spoil` returns false if its fault does not fit the task.
void expect_timing_fault(const std::string& cause,
                         const std::function<bool(const Plan&, Timeline&, std::size_t)>& spoil) {
  const CostModel costs = sample_costs();
  expect_caught(cause, [&](Plan& plan, const PhaseSpec&, std::size_t index) -> std::optional<std::string> {
    Timeline timeline = simulate(plan, costs);
    if (!spoil(plan, timeline, index)) return no_place;
    return find_timing_fault(plan, timeline, costs);
  });
}

TEST(FindTimingFault, CatchesAnOverlapOrAnEarlyStartOfOneUnit) {
  const auto core_free = [](const Plan& plan, const Timeline& timeline, std::size_t index) {
    for (std::size_t earlier = index; earlier-- > 0;) {
      if (plan.ordering.tasks[earlier].core == plan.ordering.tasks[index].core) return timeline.end[earlier];
    }
    return Time{0};
  };
  expect_timing_fault("overlaps", [&](const Plan& plan, Timeline& timeline, std::size_t index) {
    return (timeline.start[index] = core_free(plan, timeline, index) - 1) >= 0;
  });
  expect_timing_fault("before its input", [&](const Plan& plan, Timeline& timeline, std::size_t index) {
    return --timeline.start[index] >= core_free(plan, timeline, index);
  });
}

TEST(FindTimingFault, CatchesATaskThatIsTooShortOrEndsAfterTheMakespan) {
  const CostModel costs = sample_costs();
  expect_timing_fault("too short", [&](const Plan& plan, Timeline& timeline, std::size_t index) {
    timeline.end[index] = timeline.start[index] + costs.of(plan.graph.tasks[index]) - 1;
    return true;
  });
  expect_timing_fault("makespan", [](const Plan&, Timeline& timeline, std::size_t index) {
    return timeline.end[index] == timeline.makespan--;
  });
}

using Tasks = std::vector<Task>;

/// `spoil` gets each task with this operation, and returns false if its fault does not fit.
void expect_chain_fault(Op op, const std::string& cause,
                        const std::function<bool(const Tasks&, Task&)>& spoil) {
  expect_caught(cause,
                [&](Plan& plan, const PhaseSpec& spec, std::size_t index) -> std::optional<std::string> {
                  Task& task = plan.graph.tasks[index];
                  if (task.op != op || !spoil(plan.graph.tasks, task)) return no_place;
                  return find_chain_fault(plan, spec);
                });
}

/// Replaces a value by the first task with this operation, unless that is the value or comes after it.
bool take_first(const Tasks& tasks, Op op, Value& value) {
  for (Value other = 0; other < value; ++other) {
    if (tasks[other].op != op) continue;
    value = other;
    return true;
  }
  return false;
}

/// Replaces a value that this operation made by what it was made from.
bool skip(const Tasks& tasks, Op op, Value& value) {
  if (value < 0 || tasks[value].op != op) return false;
  value = tasks[value].inputs[0];
  return true;
}

TEST(FindChainFault, CatchesTheIsogenyOrTheCurveOfAnotherStep) {
  expect_chain_fault(Op::evaluate, "another curve", [](const Tasks& tasks, Task& task) {
    return take_first(tasks, Op::construct, task.inputs[1]);
  });
  expect_chain_fault(Op::multiply, "another curve", [](const Tasks& tasks, Task& task) {
    return take_first(tasks, Op::codomain, task.inputs[1]);
  });
}

TEST(FindChainFault, CatchesASkippedMultiplicationOrEvaluation) {
  for (const Op skipped : {Op::multiply_first, Op::multiply}) {
    expect_chain_fault(Op::construct, "wrong order",
                       [&](const Tasks& tasks, Task& task) { return skip(tasks, skipped, task.inputs[0]); });
  }
  expect_chain_fault(Op::evaluate, "another curve", [](const Tasks& tasks, Task& task) {
    return skip(tasks, Op::evaluate, task.inputs[0]);
  });
}

TEST(FindChainFault, CatchesAWrongDegree) {
  for (const auto& [op, cause] : {std::pair{Op::multiply, "not in the order"},
                                  {Op::construct, "wrong order"},
                                  {Op::evaluate, "wrong degree"}}) {
    expect_chain_fault(op, cause,
                       [](const Tasks&, Task& task) { return std::exchange(task.degree, 7) != 7; });
  }
}

TEST(FindChainFault, CatchesAnyFaultInTheTreeOfAComb) {
  Planner planner(one_part_phase(Start::fixed_basis, {3, 150}), sample_costs(), Schedule::graph);
  const Plan sound = planner.plan(1);
  const auto fault_after = [&](const auto& spoil) {
    Plan plan = sound;
    spoil(plan.graph, *std::ranges::find(plan.graph.tasks, Op::comb_merge, &Task::op));
    return find_chain_fault(plan, planner.spec()).value_or("none");
  };
  const auto set_weights = [](TaskGraph& graph, int weight) {
    for (Given& given : graph.givens) given.weight = weight;
  };
  ASSERT_GE(std::ranges::count(sound.graph.tasks, Op::comb_merge, &Task::op), 3);
  EXPECT_EQ(fault_after([](TaskGraph&, Task&) {}), "none");
  EXPECT_THAT(
      fault_after([](TaskGraph& graph, Task& merge) { skip(graph.tasks, Op::comb_add, merge.inputs[0]); }),
      ::testing::HasSubstr("wrong rows"));
  EXPECT_THAT(fault_after([&](TaskGraph& graph, Task&) { set_weights(graph, 1); }),
              ::testing::HasSubstr("equal or opposite"));
  EXPECT_THAT(fault_after([](TaskGraph& graph, Task&) {
                for (Given& given : graph.givens) given.weight *= 2;
              }),
              ::testing::HasSubstr("not whole"));
}

TEST(FindChainFault, CatchesAnyInputOfAPieceThatIsAnotherOfItsKind) {
  constexpr int degree = 7901;
  CostModel costs;
  costs.set(Op::resultant, degree, 1);
  Planner planner(
      {.start = Start::given_kernel, .parts = {{degree, 2}}, .riders = 2, .finish = Finish::image}, costs,
      Schedule::graph);
  const Plan sound = planner.plan(1);
  const Tasks& tasks = sound.graph.tasks;
  ASSERT_GT(planner.spec().shares.at(degree), 2);
  int planted = 0;
  for (Value index = 0; index < std::ssize(tasks); ++index) {
    for (int i = 0; i < 3 && tasks[index].op >= Op::baby_steps; ++i) {
      const Value input = tasks[index].inputs.at(i);
      for (Value other = 0; other < index && input >= 0; ++other) {
        if (other == input || tasks[other].op != tasks[input].op) continue;
        Plan plan = sound;
        plan.graph.tasks[index].inputs.at(i) = other;

        ASSERT_TRUE(find_chain_fault(plan, planner.spec())) << "task " << index << " reads " << other;
        ++planted;
      }
    }
  }
  EXPECT_GT(planted, 100);
}

TEST(FindChainFault, CatchesAChainThatStopsShort) {
  for (const int point : {0, 1, 2}) {
    expect_chain_fault(Op::affine_riders, "stops short", [&](const Tasks& tasks, Task& task) {
      return skip(tasks, Op::evaluate, task.inputs[point]);
    });
  }
  expect_chain_fault(Op::j_invariant, "stops short", [](const Tasks& tasks, Task& task) {
    return take_first(tasks, Op::codomain, task.inputs[0]);
  });
  expect_caught("stops short",
                [](Plan& plan, const PhaseSpec& spec, std::size_t index) -> std::optional<std::string> {
                  if (index == 0) return no_place;
                  plan.graph.tasks.resize(index);
                  return find_chain_fault(plan, spec);
                });
}

TEST(Verifier, FindsAForkJoinPlanThatLacksAJoinOrAStage) {
  const Plan sound =
      plan_phase(one_part_phase(Start::fixed_basis, {3, 6}), sample_costs(), 2, Schedule::fork_join);
  ASSERT_GT(sound.ordering.stages.size(), 6U);
  for (std::size_t i = 1; i < sound.ordering.stages.size(); ++i) {
    Plan plan = sound;
    std::vector<Ordering::Stage>& stages = plan.ordering.stages;
    stages.erase(stages.begin() + static_cast<std::ptrdiff_t>(i));
    EXPECT_NE(find_race(plan).value_or("").find("in no stage"), std::string::npos) << i;
    if (!sound.ordering.stages[i].forks) continue;
    stages[i - 1].end = sound.ordering.stages[i].end;
    EXPECT_NE(find_race(plan).value_or("").find("within its stage"), std::string::npos) << i;
  }
}

}  // namespace
}  // namespace esidh::strategies
