#include "parallel/jobs.hpp"

#include <gmock/gmock.h>

#include <random>
#include <stdexcept>
#include <vector>

#include "parallel/loop.hpp"
#include "parallel/preparation.hpp"
#include "parallel/timing/handicap.hpp"

namespace esidh::parallel {
namespace {

using testing::Each;
using testing::ElementsAre;

TEST(Jobs, RunOnceEachAndAfterThoseThatTheyFollow) {
  for (int threads = 1; threads <= 5; ++threads) {
    std::mt19937 random(threads);
    std::vector<std::uint64_t> wanted{1}, found(200);
    Jobs jobs;
    jobs.add([&] { found[0] += 1; });
    for (std::size_t job = 1; job < found.size(); ++job) {
      const std::size_t a = random() % job, b = job - 1 - random() % std::min<std::size_t>(job, 4);
      wanted.push_back(3 * wanted[a] + wanted[b]);
      jobs.add([&found, job, a, b] { found[job] += 3 * found[a] + found[b]; }, {a, b});
    }
    Team team(threads, true);
    EXPECT_EQ(jobs.run(team), threads);
    EXPECT_EQ(found, wanted) << threads << " threads";
  }
}

TEST(Jobs, AbandonThoseThatFollowOneThatThrew) {
  Jobs jobs;
  bool follower_ran = false;
  jobs.add([&] { follower_ran = true; }, {jobs.add([] { throw std::domain_error("job 0"); })});
  Team team(2, true);
  EXPECT_THROW(jobs.run(team), std::domain_error);
  EXPECT_FALSE(follower_ran);
}

TEST(Jobs, RefuseToFollowALaterOne) {
  EXPECT_THROW(Jobs().add([] {}, {0}), std::invalid_argument);
}

TEST(Jobs, GoToTheFastestThreadFirst) {
  Team team(3, true);
  for (const auto& [thread, busy] : {std::pair{0, 300}, {1, 100}, {2, 200}})
    team.meter().report(thread, thread, busy, 1);
  team.meter().update({}, {});
  std::vector<int> thread_of(3);
  for_each_index(team, 3, [&](std::size_t index, int thread) { thread_of[index] = thread; });
  EXPECT_THAT(thread_of, ElementsAre(1, 2, 0));
}

TEST(Preparation, CallsEachIndexOnceAndRethrows) {
  for (const int threads : {1, 2, 40}) {
    std::vector<int> calls(30);
    prepare_each(calls.size(), threads, [&](std::size_t index) { ++calls[index]; });
    EXPECT_THAT(calls, Each(1));
    const auto fail_once = [](std::size_t index) {
      if (index == 17) throw std::domain_error("index 17");
    };
    EXPECT_THROW(prepare_each(calls.size(), threads, fail_once), std::domain_error);
  }
}

TEST(Handicap, StretchesAThreadsWorkByAtLeastItsFactor) {
  const Handicap handicap({1, 3});
  Ticks inside = 0;
  const Ticks start = ticks();
  Worker(1).perform([&] {
    for (const Ticks began = ticks(); inside < 100'000;) inside = ticks() - began;
  });
  EXPECT_GE(ticks() - start, 3 * inside);
}

}  // namespace
}  // namespace esidh::parallel
