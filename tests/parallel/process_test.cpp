// Teams in other processes: forked ones, and ones started with OpenMP's environment variables.

#include <gtest/gtest.h>
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>

#include "parallel/topology.hpp"
#include "tests/parallel/machine.hpp"
#include "tests/parallel/workload.hpp"

namespace esidh::parallel::test {
namespace {

/// Ends a child that hangs.
constexpr unsigned patience_seconds = 60;

bool gives_right_answers(Team& team) {
  const Workload work(team.size(), 300, 7);
  return work.run(team) == work.expected();
}

bool works_at_full_size(Team& team) {
  return gives_right_answers(team) && team.run([](int, int) {}) == team.size();
}

bool exits_with_success(pid_t child) {
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

[[noreturn]] void exit_with(const std::function<bool()>& check) {
  alarm(patience_seconds);
  _exit(check() ? 0 : 1);
}

bool holds_in_child(const std::function<bool()>& check) {
  const pid_t child = fork();
  if (child == 0) exit_with(check);
  return exits_with_success(child);
}

/// The runtime reads its variables when the program starts, so this starts the test program afresh.
void expect_with_variable(const char* name, const char* value, const std::function<bool()>& check) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  setenv(name, value, 1);
  EXPECT_EXIT(exit_with(check), testing::ExitedWithCode(0), "");
  unsetenv(name);
}

TEST(Fork, LeavesOldAndNewTeamsWorkingInParentChildAndGrandchild) {
  Team old_team(2, true);
  ASSERT_TRUE(works_at_full_size(old_team));
  const auto both_work = [&] {
    Team new_team(3, true);
    return works_at_full_size(old_team) && works_at_full_size(new_team);
  };
  EXPECT_TRUE(holds_in_child([&] { return both_work() && holds_in_child(both_work); }));
  EXPECT_TRUE(both_work());
}

TEST(Fork, LetsTheChildUseATeamWhenOnlyTheCallerHasUsedOpenMp) {
  int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
  ++threads;
  ASSERT_EQ(threads, 2);
  EXPECT_TRUE(holds_in_child([] {
    Team team(2, true);
    return works_at_full_size(team);
  }));
}

#ifndef KMP_VERSION_MAJOR  // libomp does not let a child leave the region in which it was forked.
TEST(Fork, FromInsideARegionLeavesTheChildATeamThatGivesRightAnswers) {
  Team team(2, true);
  ASSERT_TRUE(works_at_full_size(team));
  pid_t child = -1;
#pragma omp parallel num_threads(1)
  child = fork();
  if (child == 0) exit_with([&] { return gives_right_answers(team); });
  EXPECT_TRUE(exits_with_success(child));
}
#endif

TEST(Environment, ThreadLimitShrinksTheTeam) {
  expect_with_variable("OMP_THREAD_LIMIT", "1", [] { return Team(2, false).size() == 1; });
}

TEST(Environment, ThreadLimitBelowThePlannedSizeIsReportedAndHarmless) {
  expect_with_variable("OMP_THREAD_LIMIT", "2", [] {
    Team team(5, true);
    return team.size() == 5 && team.run([](int, int) {}) == 2 && gives_right_answers(team);
  });
}

TEST(Environment, ProcBindLeavesEveryPlaceToTheTeam) {
  // Only the parent has its whole mask for certain, so it hands its finding down.
  setenv("ESIDH_TEST_CORES", std::to_string(std::min(2, available_cores())).c_str(), 0);
  expect_with_variable("OMP_PROC_BIND", "true", [] {
    const Cpus before = own_cpus();
    Team team(2, false);
    const std::vector<Cpus> masks = masks_inside(team);
    const auto distinct = std::ssize(std::set(masks.begin(), masks.end()));
    return distinct == std::atoi(std::getenv("ESIDH_TEST_CORES")) && own_cpus() == before;
  });
}

}  // namespace
}  // namespace esidh::parallel::test
