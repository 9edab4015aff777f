#include "parallel/timing/pace_meter.hpp"

#include <gmock/gmock.h>

#include <vector>

namespace esidh::parallel {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class Meter : public testing::Test {
 protected:
  /// A run of 1 ms, after this pause, in which thread i was busy for busy[i] with work of the same cost.
  void run(const std::vector<Ticks>& busy, std::chrono::milliseconds pause = 1ms, int first_cpu = 0) {
    for (int thread = 0; thread < 3; ++thread) meter.report(thread, first_cpu + thread, busy.at(thread), 50);
    const auto began = now + pause;
    meter.update(began, now = began + 1ms);
  }
  void settle_on(const std::vector<Ticks>& busy) {
    for (int i = 0; i < 3; ++i) run(busy);
  }
  [[nodiscard]] std::vector<int> ranks() const {
    return {meter.rank_of(0), meter.rank_of(1), meter.rank_of(2)};
  }
  [[nodiscard]] std::vector<strategies::Time> paces() const {
    return {meter.paces().begin(), meter.paces().end()};
  }

  PaceMeter meter{3};
  PaceMeter::Clock::time_point now;
};

TEST_F(Meter, TakesTheThreadsAsEqualUntilOneRunRanksThem) {
  EXPECT_THAT(ranks(), ElementsAre(0, 1, 2));
  EXPECT_THAT(paces(), ElementsAre(1000, 1000, 1000));
  run({320, 200, 250});
  EXPECT_THAT(ranks(), ElementsAre(2, 0, 1));
  EXPECT_THAT(paces(), ElementsAre(1000, 1250, 1600));
}

TEST_F(Meter, DividesByThePlannedCostAndCountsAThreadWithoutWorkAsFast) {
  meter.report(0, 0, 600, 300);
  meter.report(1, 1, 400, 100);
  meter.report(2, 2, 5, 0);
  meter.update(now, now);
  EXPECT_THAT(ranks(), ElementsAre(0, 2, 1));
  EXPECT_THAT(paces(), ElementsAre(1000, 1000, 2000));
}

TEST_F(Meter, IgnoresOneInterruptButFollowsTwoSlowRuns) {
  settle_on({100, 100, 100});
  run({100, 100, 900});
  EXPECT_THAT(paces(), ElementsAre(1000, 1000, 1000));
  run({100, 100, 150});
  EXPECT_THAT(paces(), ElementsAre(1000, 1000, 1500));
}

TEST_F(Meter, ForgetsItsReadingsAfterAPauseOrAMove) {
  settle_on({100, 100, 200});
  run({100, 100, 100}, 1000ms);
  EXPECT_THAT(paces(), ElementsAre(1000, 1000, 1000));
  settle_on({100, 100, 200});
  run({100, 100, 100}, 1ms, 4);
  EXPECT_THAT(paces(), ElementsAre(1000, 1000, 1000));
}

TEST_F(Meter, SwapsRanksOnlyOverAClearDifference) {
  settle_on({103, 100, 100});
  EXPECT_THAT(ranks(), ElementsAre(0, 1, 2));
  settle_on({110, 100, 100});
  EXPECT_THAT(ranks(), ElementsAre(2, 0, 1));
}

TEST_F(Meter, BoundsThePaceOfAThreadThatWasOffItsCpu) {
  run({100, 100, Ticks{1} << 60});
  EXPECT_THAT(paces(), ElementsAre(1000, 1000, 8000));
}

}  // namespace
}  // namespace esidh::parallel
