// The baselines, the devices and a user's own trees, in every kind of phase.

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <set>

#include "strategies/plans/simulator.hpp"
#include "tests/strategies/support.hpp"

namespace esidh::strategies {
namespace {

/// Every tree with this many leaves, in list notation.
std::vector<std::vector<int>> every_list(int leaves) {
  if (leaves == 1) return {{}};
  std::vector<std::vector<int>> all;
  for (int muls = 1; muls < leaves; ++muls) {
    for (const std::vector<int>& left : every_list(leaves - muls)) {
      for (const std::vector<int>& right : every_list(muls)) {
        std::vector<int>& list = all.emplace_back(1, muls);
        list.insert(list.end(), left.begin(), left.end());
        list.insert(list.end(), right.begin(), right.end());
      }
    }
  }
  return all;
}

std::shared_ptr<const OwnStrategy> own_lists(std::vector<std::vector<int>> lists) {
  return std::make_shared<OwnStrategy>(OwnStrategy{"test", "the test", std::move(lists)});
}

/// Follows SIKE's loop, which keeps a stack of points and evaluates all of them on each curve.
Time per_curve_time(const std::vector<int>& list, Time multiply, Time evaluate, int cores) {
  const int leaves = static_cast<int>(list.size()) + 1;
  std::vector<int> stack;
  auto next = list.begin();
  Time time = 0;
  for (int step = 1, depth = 0; step < leaves; ++step) {
    for (; depth < leaves - step; depth += *next++) {
      stack.push_back(depth);
      time += *next * multiply;
    }
    time += (std::ssize(stack) + cores - 1) / cores * evaluate;
    depth = stack.back();
    stack.pop_back();
  }
  return time;
}

TEST(Baselines, PerCurveOptimalHasTheBestOfAllTreesForItsCores) {
  const std::vector<std::vector<int>> lists = every_list(10);
  for (const auto& [multiply, evaluate] : {std::pair<Time, Time>{258, 228}, {1, 5}, {7, 2}}) {
    const BareChain chain(10, multiply, evaluate);
    Planner planner(chain.spec, chain.costs, Schedule::per_curve_optimal);
    for (const int cores : {1, 2, 3, 4, 9}) {
      Time best = std::numeric_limits<Time>::max();
      for (const std::vector<int>& list : lists)
        best = std::min(best, per_curve_time(list, multiply, evaluate, cores));
      EXPECT_EQ(planner.time(cores), best) << multiply << ", " << evaluate << " on " << cores;
    }
  }
}

TEST(Baselines, ListSchedulingLeavesNoCoreIdleWhileATaskIsReady) {
  const BareChain chain(40, 5, 3);
  const Plan plan = plan_phase(chain.spec, chain.costs, 3, Schedule::list);
  const Timeline timeline = simulate(plan, chain.costs);
  for (const Split& split : plan.strategies[0]) EXPECT_EQ(split.lead, 0);
  for (std::size_t task = 0; task < plan.graph.tasks.size(); ++task) {
    Time ready = 0;
    for (const Value input : plan.graph.tasks[task].inputs)
      ready = input < 0 ? ready : std::max(ready, timeline.end[input]);
    for (Time now = ready; now < timeline.start[task]; ++now) {
      int busy = 0;
      for (std::size_t other = 0; other < timeline.end.size(); ++other)
        busy += timeline.start[other] <= now && now < timeline.end[other] ? 1 : 0;
      ASSERT_EQ(busy, 3) << "task " << task << " waits at " << now;
    }
  }
}

TEST(OwnTrees, AreKeptAsWrittenInEveryPhaseAndOnEveryTeam) {
  for (const PhaseSpec& spec : sample_phases(7)) {
    SCOPED_TRACE(describe(spec));
    std::vector<std::vector<int>> lists;
    lists.reserve(spec.parts.size());
    for (const PrimePower& part : spec.parts) {
      const std::vector<std::vector<int>> all = every_list(run_of(part).count);
      lists.push_back(all[all.size() * 2 / 5]);
    }
    Planner planner(spec, sample_costs(), Schedule::graph, 20'000, own_lists(lists));
    std::vector<Plan> plans = planner.plans_for_unequal(2, 0);
    for (const int cores : {1, 2, 5}) plans.push_back(planner.plan(cores));
    for (const Plan& plan : plans) {
      for (std::size_t part = 0; part < lists.size(); ++part) {
        Strategy written;
        for (const int muls : lists[part]) written.push_back({static_cast<std::int16_t>(muls)});
        EXPECT_EQ(plan.strategies[part], written);
      }
    }
  }
}

/// The devices that some plan of the sample phases shows.
std::set<Device> devices_seen(const Devices& without) {
  CostModel costs = sample_costs();
  costs.full_pack = 2;
  for (const int degree : {3, 4, 5})
    costs.set(Op::evaluate_packed, degree, costs.of(Op::evaluate, degree) * 2 / 3);
  std::set<Device> seen;
  for (const Start start : {Start::fixed_basis, Start::given_basis}) {
    Planner planner(one_part_phase(start, {3, 60}), costs, {Schedule::graph, without}, 5000);
    const Plan plan = planner.plan(3);
    if (!planner.plans_for_unequal(2, 0).empty()) seen.insert(Device::adapting);
    for (const Split& split : plan.strategies[0]) {
      if (split.lead > 0) seen.insert(Device::leads);
    }
    const Timeline timeline = simulate(plan, costs);
    std::set<int> ladders;
    for (const Task& task : plan.graph.tasks) {
      if (task.op == Op::comb_finish) seen.insert(Device::combs);
      if (task.pack != Task::Pack::none) seen.insert(Device::packs);
      if (task.op != Op::ladder_add) continue;
      ladders.insert(task.scalar);
      // The doubling for this addition began before the addition before it was over.
      if (task.inputs[0] >= 0 && timeline.start[task.inputs[1]] < timeline.end[task.inputs[0]])
        seen.insert(Device::split_ladder);
    }
    if (ladders.size() > 1) seen.insert(Device::short_ladders);
  }
  return seen;
}

TEST(Devices, EachIsGoneWhenTurnedOffAndTheOthersStay) {
  std::set<Device> all;
  for (const auto& [device, name] : device_names) all.insert(device);
  EXPECT_EQ(devices_seen({}), all);
  for (const auto& [device, name] : device_names) {
    std::set<Device> others = all;
    others.erase(device);
    EXPECT_EQ(devices_seen({device}), others) << name;
  }
  EXPECT_TRUE(devices_seen(all).empty());
}

}  // namespace
}  // namespace esidh::strategies
