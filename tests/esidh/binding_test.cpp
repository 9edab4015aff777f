// This program has OpenMP regions of its own, unlike the loaders in tests/python/test_openmp.py.

#include <gtest/gtest.h>
#include <sched.h>

#include <cstdlib>

#include "esidh/esidh.hpp"

namespace esidh {
namespace {

int allowed_cpus() {
  cpu_set_t mask[8] = {};
  return sched_getaffinity(0, sizeof mask, mask) == 0 ? CPU_COUNT_S(sizeof mask, mask) : 0;
}

int threads_of_two() {
  Context context(Parameters::load("p434"), {.cores = 2});
  static_cast<void>(context.keygen(Role::bob, context.random_secret(Role::bob)));
  return context.threads_used();
}

TEST(Binding, StaysInAProgramThatUsesOpenMpItselfAndLeavesItsTeamEveryPlace) {
  // libomp binds the caller only in its first region.
  int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
  ++threads;
  if (threads < 2 || threads_of_two() < 2) GTEST_SKIP() << "needs two cores";
  // The runtime reads its variables when the program starts, so this starts the test afresh.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  setenv("OMP_PLACES", "threads", 1);
  EXPECT_EXIT(std::_Exit(allowed_cpus()), testing::ExitedWithCode(1), "");
  unsetenv("OMP_PLACES");
}

}  // namespace
}  // namespace esidh
