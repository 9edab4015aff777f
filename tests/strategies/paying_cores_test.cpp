#include "strategies/paying_cores.hpp"

#include <gtest/gtest.h>

namespace esidh::strategies {
namespace {

/// Every operation of this chain costs 1,000.
int cores_for_chain(int steps, int most, Time team_overhead, Schedule schedule = Schedule::graph) {
  CostModel costs;
  for (const Op op : {Op::multiply_first, Op::multiply, Op::construct, Op::codomain, Op::evaluate})
    costs.set(op, 3, 1000);
  costs.team_overhead = team_overhead;
  Planner planner({.start = Start::given_kernel, .parts = {{3, steps}}, .riders = 3, .finish = Finish::image},
                  costs, schedule);
  return paying_cores(std::array{&planner}, most);
}

TEST(PayingCores, AreOneForAChainThatIsShorterThanStartingATeam) {
  EXPECT_EQ(cores_for_chain(3, 64, 20'000), 1);
  EXPECT_EQ(cores_for_chain(3, 64, 20'000, Schedule::per_curve), 1);
}

TEST(PayingCores, AreAllOfASmallMachineForALongChain) {
  for (const int most : {1, 2, 3, 4}) EXPECT_EQ(cores_for_chain(200, most, 20'000), most);
}

/// The critical path has three operations for each step, and the serial tree about twelve.
TEST(PayingCores, AreAFewOfALargeServer) {
  const int cores = cores_for_chain(200, 64, 20'000);
  EXPECT_GE(cores, 4);
  EXPECT_LE(cores, 16);
}

}  // namespace
}  // namespace esidh::strategies
