// Faults planted in sound plans, one at a time and at every place where they fit.

#include "strategies/verifier.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "tests/strategies/support.hpp"

namespace esidh::strategies {
namespace {

/// Calls `plant` for each step of each sample plan, on a copy. It returns the verifier's answer, or
/// `no_place` if the fault does not fit that step.
using Planter = std::function<std::optional<std::string>(Plan&, const PhaseSpec&, std::size_t)>;
constexpr const char* no_place = "no place";

void expect_caught(const std::string& cause, const Planter& plant) {
  int planted = 0;
  for (const PhaseSpec& spec : sample_phases(6)) {
    const Plan sound = plan_phase(spec, sample_costs(), 3, Schedule::graph, 20'000);
    for (std::size_t step = 0; step < sound.graph.tasks.size(); ++step) {
      Plan plan = sound;
      const std::optional<std::string> fault = plant(plan, spec, step);
      if (fault == no_place) continue;
      ++planted;
      ASSERT_TRUE(fault && fault->find(cause) != std::string::npos)
          << describe(spec) << ", step " << step << ": " << fault.value_or("accepted");
    }
  }
  EXPECT_GT(planted, 0);
}

TEST(FindRace, CatchesEveryDroppedWait) {
  for (const std::uint32_t keep_first : {0, 1}) {
    expect_caught("step", [&](Plan& plan, const PhaseSpec&, std::size_t step) -> std::optional<std::string> {
      Ordering::Step& own = plan.ordering.steps[step];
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
                  [&](Plan& plan, const PhaseSpec&, std::size_t step) -> std::optional<std::string> {
                    Ordering& ordering = plan.ordering;
                    if (ordering.steps[step].wait_count == 0) return no_place;
                    std::uint32_t& wait = ordering.waits[ordering.steps[step].first_wait];
                    if (on_itself) wait = step;
                    ordering.steps[wait].awaited = on_itself;
                    return find_race(plan);
                  });
  }
}

TEST(FindRace, CatchesAMissingLaneOrSlot) {
  expect_caught("no lane", [](Plan& plan, const PhaseSpec&, std::size_t step) {
    plan.ordering.steps[step].lane = plan.ordering.lanes;
    return find_race(plan);
  });
  expect_caught("no slot", [](Plan& plan, const PhaseSpec&, std::size_t step) {
    plan.slot_of[step] = plan.slots;
    return find_race(plan);
  });
  expect_caught("incomplete", [](Plan& plan, const PhaseSpec&, std::size_t step) {
    plan.slot_of.resize(step);
    return find_race(plan);
  });
}

TEST(FindRace, LetsTwoStepsShareASlotExactlyWhenTheFirstValueIsSureToBeDead) {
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
        ASSERT_EQ(!find_race(plan), dead) << describe(spec) << ", steps " << earlier << " and " << later;
      }
    }
  }
}

TEST(FindRace, HoldsPackedEvaluationsToRunningTogether) {
  CostModel costs = sample_costs();
  costs.set(Op::evaluate_packed, 3, costs.of(Op::evaluate, 3) - 1);
  for (const int lanes : {1, 2}) {
    const Plan sound =
        plan_phase(one_part_phase(PhaseKind::keygen, {3, 20}), costs, lanes, Schedule::per_curve);
    const std::vector<Task>& tasks = sound.graph.tasks;
    int packs = 0;
    for (std::size_t first = 0; first < tasks.size(); ++first) {
      if (tasks[first].pack != Task::Pack::first) continue;
      ++packs;
      std::size_t second = first + 1;
      while (sound.ordering.steps[second].lane != sound.ordering.steps[first].lane) ++second;
      Plan broken = sound, awaited = sound, overwritten = sound;
      broken.graph.tasks[second].pack = Task::Pack::none;
      awaited.ordering.steps[first].awaited = true;
      EXPECT_TRUE(find_race(broken) && find_race(awaited));
      if (tasks[first].inputs[0] < 0) continue;
      overwritten.slot_of[second] = sound.slot_of[tasks[first].inputs[0]];
      EXPECT_TRUE(find_race(overwritten));
    }
    EXPECT_GT(packs, 10);
  }
}

/// `spoil` returns false if its fault does not fit the step.
void expect_timing_fault(const std::string& cause,
                         const std::function<bool(const Plan&, Timeline&, std::size_t)>& spoil) {
  const CostModel costs = sample_costs();
  expect_caught(cause, [&](Plan& plan, const PhaseSpec&, std::size_t step) -> std::optional<std::string> {
    Timeline timeline = simulate(plan, costs);
    if (!spoil(plan, timeline, step)) return no_place;
    return find_timing_fault(plan, timeline, costs);
  });
}

TEST(FindTimingFault, CatchesAnOverlapOrAnEarlyStartOfOneUnit) {
  const auto lane_free = [](const Plan& plan, const Timeline& timeline, std::size_t step) {
    for (std::size_t earlier = step; earlier-- > 0;) {
      if (plan.ordering.steps[earlier].lane == plan.ordering.steps[step].lane) return timeline.end[earlier];
    }
    return Time{0};
  };
  expect_timing_fault("overlaps", [&](const Plan& plan, Timeline& timeline, std::size_t step) {
    return (timeline.start[step] = lane_free(plan, timeline, step) - 1) >= 0;
  });
  expect_timing_fault("before its input", [&](const Plan& plan, Timeline& timeline, std::size_t step) {
    return --timeline.start[step] >= lane_free(plan, timeline, step);
  });
}

TEST(FindTimingFault, CatchesAStepThatIsTooShortOrEndsAfterTheMakespan) {
  const CostModel costs = sample_costs();
  expect_timing_fault("too short", [&](const Plan& plan, Timeline& timeline, std::size_t step) {
    timeline.end[step] = timeline.start[step] + costs.of(plan.graph.tasks[step]) - 1;
    return true;
  });
  expect_timing_fault("makespan", [](const Plan&, Timeline& timeline, std::size_t step) {
    return timeline.end[step] == timeline.makespan--;
  });
}

using Tasks = std::vector<Task>;

/// `spoil` gets each task with this operation, and returns false if its fault does not fit.
void expect_chain_fault(Op op, const std::string& cause,
                        const std::function<bool(const Tasks&, Task&)>& spoil) {
  expect_caught(cause,
                [&](Plan& plan, const PhaseSpec& spec, std::size_t step) -> std::optional<std::string> {
                  Task& task = plan.graph.tasks[step];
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

TEST(FindChainFault, CatchesAChainThatStopsShort) {
  for (const int point : {0, 1, 2}) {
    expect_chain_fault(Op::public_key, "stops short", [&](const Tasks& tasks, Task& task) {
      return skip(tasks, Op::evaluate, task.inputs[point]);
    });
  }
  expect_chain_fault(Op::j_invariant, "stops short", [](const Tasks& tasks, Task& task) {
    return take_first(tasks, Op::codomain, task.inputs[0]);
  });
  expect_caught("stops short",
                [](Plan& plan, const PhaseSpec& spec, std::size_t step) -> std::optional<std::string> {
                  if (step == 0) return no_place;
                  plan.graph.tasks.resize(step);
                  return find_chain_fault(plan, spec);
                });
}

TEST(Verifier, FindsAForkJoinPlanThatLacksAJoinOrAStage) {
  const Plan sound =
      plan_phase(one_part_phase(PhaseKind::keygen, {3, 6}), sample_costs(), 2, Schedule::fork_join);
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
