#include "parallel/machine/core_kinds.hpp"

#include <gmock/gmock.h>
#include <hwloc.h>

#include <string>
#include <utility>
#include <vector>

namespace esidh::parallel {
namespace {

using testing::ElementsAre;

/// What the system says of one core.
struct Said {
  std::vector<std::pair<std::string, std::string>> infos;
  int efficiency = -1;
};

/// Our kind for each core of a machine that hwloc has sorted into its own kinds.
std::vector<int> kinds_of(std::vector<Said> cores) {
  hwloc_topology_t topology = nullptr;
  hwloc_topology_init(&topology);
  hwloc_topology_set_synthetic(topology, ("core:" + std::to_string(cores.size()) + " pu:1").c_str());
  hwloc_topology_load(topology);
  const auto cpus_of = [&](std::size_t core) { return hwloc_get_pu_obj_by_os_index(topology, core)->cpuset; };
  for (std::size_t core = 0; core < cores.size(); ++core) {
    std::vector<hwloc_info_s> infos;
    for (auto& [name, value] : cores[core].infos) infos.push_back({name.data(), value.data()});
    hwloc_cpukinds_register(topology, cpus_of(core), cores[core].efficiency, infos.size(), infos.data(), 0);
  }
  const std::vector<int> ours = core_kinds(topology);
  std::vector<int> kinds(cores.size());
  for (std::size_t core = 0; core < cores.size(); ++core)
    kinds[core] = ours.at(hwloc_cpukinds_get_by_cpuset(topology, cpus_of(core), 0));
  hwloc_topology_destroy(topology);
  return kinds;
}

Said clocked(int top) { return {{{"FrequencyMaxMHz", std::to_string(top)}}}; }

Said with(Said core, const std::string& name, const std::string& value) {
  core.infos.emplace_back(name, value);
  return core;
}

TEST(CoreKinds, AreOneForCoresWhoseClocksNearlyAgree) {
  EXPECT_THAT(kinds_of({clocked(4000), clocked(4020), clocked(3990), clocked(4200)}),
              ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(kinds_of({clocked(3500), clocked(4900), clocked(3510), clocked(5000)}),
              ElementsAre(1, 0, 1, 0));
}

TEST(CoreKinds, DoNotChainFromEachClockToTheNext) {
  EXPECT_THAT(kinds_of({clocked(5000), clocked(4700), clocked(4400)}), ElementsAre(0, 0, 1));
}

TEST(CoreKinds, DifferAtOneClockIfTheTypeOrTheCapacityDoes) {
  EXPECT_THAT(
      kinds_of({with(clocked(3000), "CoreType", "IntelAtom"), with(clocked(3000), "CoreType", "IntelCore")}),
      ElementsAre(1, 0));
  const auto of_capacity = [](int capacity) {
    return Said{with(clocked(2000), "LinuxCapacity", std::to_string(capacity)).infos, capacity};
  };
  EXPECT_THAT(kinds_of({of_capacity(1024), of_capacity(400), of_capacity(1019)}), ElementsAre(0, 1, 0));
}

TEST(CoreKinds, FollowTheSystemsRankWhereThatIsAllThereIs) {
  EXPECT_THAT(kinds_of({{{}, 0}, {{}, 2}, {{}, 1}}), ElementsAre(2, 0, 1));
}

TEST(CoreKinds, AreOneWhereNothingRanksThem) {
  EXPECT_THAT(kinds_of({with({}, "Stepping", "1"), with({}, "Stepping", "2")}), ElementsAre(0, 0));
}

TEST(CoreKinds, FollowTheTopClocksWhereHwlocGivesUpOverATie) {
  const auto based = [](int top, int base) {
    return with(clocked(top), "FrequencyBaseMHz", std::to_string(base));
  };
  EXPECT_THAT(kinds_of({based(5200, 3200), based(5100, 3200), based(3900, 2400)}), ElementsAre(0, 0, 1));
}

}  // namespace
}  // namespace esidh::parallel
