// One small graph, worked out on paper. Arrows are inputs, and tasks 1 and 3 are on the second core:
//
//   0 multiply -> 2 multiply --------------> 4 evaluate
//   0 multiply -> 1 evaluate -> 3 evaluate -> 4 evaluate      (3 reads 0 as well)

#include "strategies/plans/simulator.hpp"

#include <gtest/gtest.h>

namespace esidh::strategies {
namespace {

using Times = std::vector<Time>;

class WorkedExample : public testing::Test {
 protected:
  WorkedExample() {
    costs.set(Op::multiply, 3, 12);
    costs.set(Op::evaluate, 3, 7);
    costs.handoff = 3;
    costs.fetch = 2;
    costs.phase_overhead = 100;
    costs.team_overhead = 1000;
    const auto task = [](Op op, Value a, Value b) {
      return Task{.op = op, .degree = 3, .inputs = {a, b, no_value}};
    };
    TaskGraph graph;
    graph.givens = {{Given::Kind::kernel}};
    graph.tasks = {task(Op::multiply, given_value(0), no_value), task(Op::evaluate, given_value(0), 0),
                   task(Op::multiply, 0, no_value), task(Op::evaluate, 1, 0), task(Op::evaluate, 3, 2)};
    plan = make_plan(graph, {2, {0, 1, 2, 3, 4}, {0, 1, 0, 1, 0}, {}}, {});
  }

  CostModel costs;
  Plan plan;
};

TEST_F(WorkedExample, WaitsOnlyWhereACoreDoesNotKnowAlready) {
  EXPECT_EQ(plan.ordering.waits, (std::vector<std::uint32_t>{0, 3}));
  EXPECT_EQ(plan.ordering.waits_of(1).size(), 1);
  EXPECT_EQ(plan.ordering.waits_of(4).size(), 1);
}

TEST_F(WorkedExample, PaysAHandoffForEachWaitAndAFetchForEachFirstRead) {
  const Timeline timeline = simulate(plan, costs);
  EXPECT_EQ(timeline.start, (Times{0, 15, 12, 24, 34}));
  EXPECT_EQ(timeline.end, (Times{12, 24, 24, 31, 43}));
  EXPECT_EQ(timeline.total(), 43 + 1100);
  EXPECT_EQ(timeline.work, 45);
  EXPECT_EQ(timeline.lower_bound(), 12 + 7 + 7 + 7);
}

TEST_F(WorkedExample, PaysAHandoffEvenForATaskThatEndedLongAgo) {
  costs.set(Op::multiply, 3, 100);
  const Timeline timeline = simulate(plan, costs);
  EXPECT_EQ(timeline.end[3], 100 + 3 + 9 + 7);
  EXPECT_EQ(timeline.start[4], 200 + 3);
}

TEST_F(WorkedExample, PaysForNoCrossingAndNoTeamOnOneThread) {
  const Timeline timeline = simulate(plan, costs, 1);
  EXPECT_EQ(timeline.end, (Times{12, 19, 31, 38, 45}));
  EXPECT_EQ(timeline.total(), 45 + 100);
  EXPECT_EQ(timeline.lower_bound(), 45);
}

}  // namespace
}  // namespace esidh::strategies
