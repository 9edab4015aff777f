#include "parallel/executor.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <stdexcept>
#include <thread>

#include "tests/parallel/workload.hpp"

namespace esidh::parallel::test {
namespace {

using strategies::Ordering;
using testing::ElementsAre;

/// Task 1, on core 1, waits for task 0, on core 0.
Ordering one_handoff() {
  return {.cores = 2, .tasks = {{.core = 0, .awaited = true}, {.core = 1, .wait_count = 1}}, .waits = {0}};
}

TEST(Executor, HonoursEveryDependencyWhetherTheTeamIsSmallerOrLargerThanPlanned) {
  for (int threads = 1; threads <= 8; ++threads) {
    Team team(threads, true);
    for (int cores = 1; cores <= 8; ++cores) {
      const Workload work(cores, 500, 8 * threads + cores);
      EXPECT_EQ(work.run(team), work.expected()) << threads << " threads, " << cores << " cores";
    }
  }
}

TEST(Executor, RunsAgainAfterResetOnTeamsOfChangingSize) {
  const Workload work(4, 300, 1);
  Executor executor(work.ordering);
  for (int round = 0; round < 24; ++round) {
    Team team(1 + round % 4, true);
    EXPECT_EQ(work.run(team, executor), work.expected()) << "round " << round;
  }
}

TEST(Executor, MergesCoresModuloTheTeamSizeAndKeepsTheGlobalOrder) {
  const Ordering ordering{
      .cores = 4, .tasks = {{.core = 2}, {.core = 1}, {.core = 0}, {.core = 3}, {.core = 2}}, .waits = {}};
  Executor executor(ordering);
  std::vector<std::uint32_t> shares[2];
  for (const int thread : {0, 1}) {
    executor.run_share(thread, 2, [&](std::uint32_t task) { shares[thread].push_back(task); });
  }
  EXPECT_THAT(shares[0], ElementsAre(0, 2, 4));
  EXPECT_THAT(shares[1], ElementsAre(1, 3));
}

TEST(Executor, KeepsWaitingForATaskThatOutlastsSpinningAndSeveralSleeps) {
  const Ordering ordering = one_handoff();
  Executor executor(ordering);
  std::vector<std::uint32_t> finished;
  Team(2, true).run([&](int thread, int threads) {
    executor.run_share(thread, threads, [&](std::uint32_t task) {
      if (task == 0) std::this_thread::sleep_for(std::chrono::milliseconds(20));
      finished.push_back(task);
    });
  });
  EXPECT_THAT(finished, ElementsAre(0, 1));
}

TEST(Executor, AbandonsTheTasksThatWaitForOneThatThrew) {
  const Ordering ordering = one_handoff();
  Executor executor(ordering);
  bool dependent_ran = false;
  const auto share = [&](int thread, int threads) {
    executor.run_share(thread, threads, [&](std::uint32_t task) {
      if (task == 0) throw std::domain_error("task 0");
      dependent_ran = true;
    });
  };
  EXPECT_THROW(Team(2, true).run(share), std::domain_error);
  EXPECT_FALSE(dependent_ran);
}

TEST(Executor, SkipsADeferredTaskAndMakesItsWaitBeforeTheNext) {
  Ordering ordering = one_handoff();
  ordering.tasks[1].deferred = true;
  ordering.tasks.push_back({.core = 1});
  Executor executor(ordering);
  std::vector<std::uint32_t> finished;
  Team(2, true).run([&](int thread, int threads) {
    executor.run_share(thread, threads, [&](std::uint32_t task) {
      if (task == 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
      finished.push_back(task);
    });
  });
  EXPECT_THAT(finished, ElementsAre(0, 2));
}

TEST(Executor, LetsNoThreadLeaveTheMeetingBeforeEveryTaskIsOver) {
  const Ordering ordering{.cores = 3, .tasks = {{.core = 0}, {.core = 1}, {.core = 2}}, .waits = {}};
  for (int threads = 1; threads <= 4; ++threads) {
    Executor executor(ordering);
    std::vector<int> done(3);
    Team(threads, true).run([&](int thread, int given) {
      executor.run_share(thread, given, [&](std::uint32_t task) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2 * task));
        done[task] = 1;
      });
      executor.meet(thread, given);
      EXPECT_THAT(done, ElementsAre(1, 1, 1)) << "thread " << thread << " of " << given;
    });
  }
}

TEST(Executor, RefusesASecondRunWithoutReset) {
  const Ordering ordering = one_handoff();
  Executor executor(ordering);
  executor.run_share(0, 1, [](std::uint32_t) {});
  EXPECT_THROW(executor.run_share(0, 1, [](std::uint32_t) {}), std::logic_error);
}

TEST(Executor, RefusesAnOrderingThatCouldHangOrReadOutOfBounds) {
  std::vector<Ordering> broken(6, one_handoff());
  broken[0].tasks[0].awaited = false;
  broken[1].waits[0] = 1;
  broken[2].tasks[1].core = 2;
  broken[3].tasks[1].wait_count = 2;
  broken[4].cores = 0;
  broken[5].tasks[0].deferred = true;
  for (const Ordering& ordering : broken) EXPECT_THROW(Executor{ordering}, std::invalid_argument);
}

}  // namespace
}  // namespace esidh::parallel::test
