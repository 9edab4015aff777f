#include "parallel/team.hpp"

#include <gmock/gmock.h>
#include <omp.h>

#include <fstream>
#include <stdexcept>
#include <string>

#include "parallel/latency.hpp"
#include "parallel/topology.hpp"
#include "tests/parallel/machine.hpp"
#include "tests/parallel/workload.hpp"

namespace esidh::parallel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsSubsetOf;

/// Names a CPU's physical core, by Linux's list of its hardware threads.
std::string core_name(int cpu) {
  std::string name = std::to_string(cpu);
  std::ifstream("/sys/devices/system/cpu/cpu" + name + "/topology/thread_siblings_list") >> name;
  return name;
}

/// The masks of the runtime's threads, seen from a region of the caller's own.
std::vector<Cpus> masks_of_pool(int threads) {
  std::vector<Cpus> masks(threads);
#pragma omp parallel num_threads(threads)
  masks[omp_get_thread_num()] = own_cpus();
  return masks;
}

TEST(Team, RunsEachThreadOnceWithTheCallerAsThreadZero) {
  for (int size = 1; size <= 8; ++size) {
    std::vector<std::thread::id> ids(size);
    std::vector<int> sizes(size);
    const int given = Team(size, true).run([&](int thread, int threads) {
      ids[thread] = std::this_thread::get_id();
      sizes[thread] += threads;
    });
    EXPECT_EQ(given, size);
    EXPECT_THAT(sizes, Each(size));
    EXPECT_EQ(ids[0], std::this_thread::get_id());
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
  }
}

TEST(Team, RefusesToHaveNoCores) { EXPECT_THROW(Team(0, false), std::invalid_argument); }

TEST(Team, PinsEachThreadToAPhysicalCoreOfItsOwn) {
  if (available_cores() < 2) GTEST_SKIP() << "needs two cores";
  Team team(8, false);
  const std::vector<Cpus> masks = masks_inside(team);
  EXPECT_EQ(std::ssize(masks), std::min(8, available_cores()));
  std::set<std::string> taken;
  for (const Cpus& mask : masks) {
    EXPECT_THAT(mask, IsSubsetOf(own_cpus()));
    for (const int cpu : mask) EXPECT_EQ(core_name(cpu), core_name(*mask.begin()));
    EXPECT_TRUE(taken.insert(core_name(*mask.begin())).second);
  }
}

TEST(Team, RestoresTheMaskOfEveryThreadEvenAfterAnException) {
  const Cpus before = own_cpus();
  Team team(2, true);
  team.run([](int, int) {});
  EXPECT_THAT(masks_of_pool(2), Each(before));
  EXPECT_THROW(team.run([](int, int) { throw std::domain_error("every thread"); }), std::domain_error);
  EXPECT_THAT(masks_of_pool(2), Each(before));
}

TEST(Team, RethrowsAWorkersExceptionAndWorksAfterwards) {
  Team team(3, true);
  const auto body = [](int thread, int) {
    if (thread == 2) throw std::domain_error("a worker");
  };
  EXPECT_THROW(team.run(body), std::domain_error);
  const Workload work(3, 200, 1);
  EXPECT_EQ(work.run(team), work.expected());
}

TEST(Team, HasOneThreadWhereOneCpuIsAllowed) {
  on_new_thread([] {
    confine_to({*own_cpus().rbegin()});
    EXPECT_EQ(available_cores(), 1);
    EXPECT_EQ(Team(2, false).size(), 1);
  });
}

TEST(Team, StaysInsideAMaskThatShrankAfterItWasMade) {
  Team fitted(2, false);
  Team oversubscribed(2, true);
  oversubscribed.run([](int, int) {});
  on_new_thread([&] {
    const Cpus last{*own_cpus().rbegin()};
    confine_to(last);
    EXPECT_THAT(masks_inside(fitted), ElementsAre(last));
    EXPECT_THAT(masks_inside(oversubscribed), ElementsAre(last, last));
    EXPECT_EQ(own_cpus(), last);
  });
}

TEST(Team, RunsOnOneThreadInsideTheCallersRegionEvenIfNestingIsOn) {
  on_new_thread([] {
    omp_set_max_active_levels(2);
    int given[2] = {};
#pragma omp parallel num_threads(2)
    given[omp_get_thread_num()] = Team(2, true).run([](int thread, int threads) {
      EXPECT_EQ(thread, 0);
      EXPECT_EQ(threads, 1);
    });
    EXPECT_THAT(given, ElementsAre(1, 1));
  });
}

TEST(Team, LeavesTheCallersOpenMpSettingsAlone) {
  on_new_thread([] {
    omp_set_num_threads(5);
    omp_set_dynamic(1);
    omp_set_max_active_levels(3);
    Team team(2, true);
    const Workload work(2, 200, 2);
    EXPECT_EQ(work.run(team), work.expected());
    EXPECT_EQ(omp_get_max_threads(), 5);
    EXPECT_TRUE(omp_get_dynamic());
    EXPECT_EQ(omp_get_max_active_levels(), 3);
  });
}

TEST(Team, WorksBesideOtherTeamsOnOtherThreads) {
  std::vector<std::jthread> callers;
  callers.reserve(3);
  for (int caller = 0; caller < 3; ++caller) {
    callers.emplace_back([caller] {
      Team team(2 + caller, caller > 0);
      const Workload work(team.size(), 200, caller);
      for (int round = 0; round < 10; ++round) EXPECT_EQ(work.run(team), work.expected());
    });
  }
}

TEST(Latency, HasAHandoffOnlyBetweenSeveralThreads) {
  Team one(1, false);
  Team three(3, true);
  EXPECT_EQ(measure_handoff_ns(one), 0);
  EXPECT_GT(measure_handoff_ns(three), 0);
  EXPECT_GT(measure_region_ns(three), 0);
}

TEST(Machine, AgreesWithTheKernelAboutCpusAndCores) {
  std::set<std::string> allowed_cores;
  for (const int cpu : own_cpus()) allowed_cores.insert(core_name(cpu));
  const Machine machine = describe_machine();
  EXPECT_EQ(machine.logical_cpus, sysconf(_SC_NPROCESSORS_ONLN));
  EXPECT_GE(machine.physical_cores, std::ssize(allowed_cores));
  if (!machine.cpu_quota) {
    EXPECT_EQ(machine.available_cores, std::ssize(allowed_cores));
  }
  EXPECT_EQ(std::ssize(machine.placement), machine.available_cores);
  EXPECT_THAT(machine.placement, IsSubsetOf(own_cpus()));
}

}  // namespace
}  // namespace esidh::parallel::test
