#include <gmock/gmock.h>
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <thread>

#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

using ::testing::AssertionResult;

/// Whether a context planned for four threads gives the known answers on fewer, and says so.
AssertionResult copes_with(int threads, Schedule schedule) {
  Options options = team_of(4, Variant::parallel, schedule);
  options.backend = Backend::portable;  // In wide lanes, the plan for one core can beat a part of the team.
  Context context(Parameters::load("p443"), options);
  const Answers answers = builtin_answers("p443");
  AssertionResult result = reproduces(context, answers, threads);
  Bytes key(context.public_key_size(Role::alice)), shared(context.shared_size());
  context.respond(Role::alice, answers.keys[0].secret, answers.keys[1].public_key, key, shared);
  if (key != answers.keys[0].public_key || shared != answers.agreements[0].shared)
    return ::testing::AssertionFailure() << "respond() gave wrong bytes";
  if (result &&
      !::testing::Value(context.notices(), ::testing::Contains(::testing::HasSubstr("smaller than")))) {
    return ::testing::AssertionFailure() << "no notice in " << ::testing::PrintToString(context.notices());
  }
  return result;
}

/// Ends a child process, whose own assertions nobody would see.
[[noreturn]] void exit_with(const AssertionResult& result) {
  std::cerr << result.message() << std::flush;
  _exit(result ? 0 : 1);
}

class SmallerTeam : public ::testing::TestWithParam<Schedule> {};

TEST_P(SmallerTeam, InsideTheCallersRegionGivesKnownAnswersAndANotice) {
  const int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(1);
  const Schedule schedule = GetParam();
#pragma omp parallel num_threads(2)
  {
    EXPECT_EQ(omp_get_num_threads(), 2);
    EXPECT_TRUE(copes_with(1, schedule));
  }
  omp_set_max_active_levels(levels);
}

TEST_P(SmallerTeam, UnderAThreadLimitGivesKnownAnswersAndANotice) {
  // This style starts the program afresh, and OpenMP reads its environment only then.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  for (const int limit : {1, 2, 3}) {
    setenv("OMP_THREAD_LIMIT", std::to_string(limit).c_str(), 1);
    EXPECT_EXIT(exit_with(copes_with(limit, GetParam())), ::testing::ExitedWithCode(0), "");
  }
  unsetenv("OMP_THREAD_LIMIT");
}

INSTANTIATE_TEST_SUITE_P(Schedules, SmallerTeam,
                         ::testing::Values(Schedule::graph, Schedule::per_curve, Schedule::fork_join),
                         [](const auto& test) { return label(to_string(test.param)); });

TEST(Threads, NoneAreUsedBeforeTheFirstRun) {
  EXPECT_EQ(Context(Parameters::load("p434"), team_of(2)).threads_used(), 0);
}

TEST(Threads, AskingForMoreThanTheCoresGivesKnownAnswersAndANotice) {
  const Parameters parameters = Parameters::load("p434");
  const int available =
      Context(parameters, {.cores = Options::max_cores, .schedule = Schedule::per_curve}).options().cores;
  if (available == Options::max_cores) GTEST_SKIP() << "this machine has every core that can be asked for";
  Context context(parameters, {.cores = available + 1, .fallback = false});
  EXPECT_TRUE(reproduces(context, builtin_answers("p434"), available));
  EXPECT_FALSE(context.notices().empty());
}

TEST(Threads, SeparateContextsWorkAtOnce) {
  const Parameters parameters = Parameters::load("p443");
  const Answers answers = builtin_answers("p443");
  std::vector<std::jthread> callers;
  for (const int threads : {1, 2, 3}) {
    callers.emplace_back([&, threads] {
      Context context(parameters, team_of(threads));
      EXPECT_TRUE(reproduces(context, answers, threads));
    });
  }
}

TEST(Threads, AForkedChildUsesOldAndNewContexts) {
  const Answers answers = builtin_answers("p434");
  Context inherited(Parameters::load("p434"), team_of(2));
  ASSERT_TRUE(reproduces(inherited, answers, 2));

  const pid_t child = fork();
  ASSERT_NE(child, -1);
  if (child == 0) {
    alarm(120);
    Context fresh(inherited.parameters(), team_of(2));
    for (Context* context : {&inherited, &fresh}) {
      // A child may get a smaller team; the first run shows its size.
      context->keygen(Role::alice, context->random_secret(Role::alice));
      const AssertionResult result = reproduces(*context, answers, context->threads_used());
      if (!result) exit_with(result);
    }
    _exit(0);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(reproduces(inherited, answers, 2));
}

}  // namespace
}  // namespace esidh::test
