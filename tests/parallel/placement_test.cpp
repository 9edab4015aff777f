#include "parallel/machine/placement.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace esidh::parallel {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

CpuSet cpus_from(int first, int end, int stride = 1) {
  CpuSet cpus;
  for (int cpu = first; cpu < end; cpu += stride) cpus.add(cpu);
  return cpus;
}

TEST(Layout, CountsTheCoresAndCachesOfATopology) {
  const Layout layout = synthetic_layout("package:2 l3:2(size=8388608) l2:3(size=524288) core:1 pu:2");
  EXPECT_EQ(layout.packages, 2);
  EXPECT_EQ(layout.clusters, 4);
  EXPECT_EQ(layout.cores.size(), 12U);
  EXPECT_THAT(layout.caches, ElementsAre(CacheInfo{2, 524288, 2}, CacheInfo{3, 8388608, 6}));
  EXPECT_EQ(layout.cores_in({0, 1, 3, 23}), 3);
}

TEST(Layout, GroupsCoresByPackageWhereNoCacheIsShared) {
  EXPECT_EQ(synthetic_layout("package:2 l2:4 core:1 pu:2").clusters, 2);
}

TEST(Layout, RefusesWhatIsNoTopology) { EXPECT_THROW((void)synthetic_layout("x:y"), std::invalid_argument); }

TEST(Placement, NeverTakesTwoHardwareThreadsOfOneCore) {
  const CpuSet all = cpus_from(0, 8);
  EXPECT_THAT(place_team(synthetic_layout("core:4 pu:2"), all, 0, 8), ElementsAre(0, 2, 4, 6));
  EXPECT_THAT(place_team(synthetic_layout("core:4 pu:2(indexes=0,4,1,5,2,6,3,7)"), all, 0, 8),
              ElementsAre(0, 1, 2, 3));
}

TEST(Placement, TakesOnlyOddCpusWhereOnlyTheyAreAllowed) {
  const CpuSet odd = cpus_from(1, 8, 2);
  EXPECT_THAT(place_team(synthetic_layout("core:4 pu:2"), odd, 5, 4), ElementsAre(5, 1, 3, 7));
  EXPECT_THAT(place_team(synthetic_layout("core:4 pu:2(indexes=0,4,1,5,2,6,3,7)"), odd, 1, 4),
              ElementsAre(1, 3));
}

TEST(Placement, FillsTheCallersSocketBeforeTheOther) {
  const Layout layout = synthetic_layout("package:2 l3:1 core:4 pu:1");
  EXPECT_THAT(place_team(layout, cpus_from(0, 8), 6, 3), ElementsAre(6, 4, 5));
  EXPECT_THAT(place_team(layout, cpus_from(0, 8), 6, 5), ElementsAre(6, 4, 5, 7, 0));
}

TEST(Placement, FillsTheCachesOfOnePackageBeforeAnother) {
  const Layout layout = synthetic_layout("package:2 l3:2 core:2 pu:1");
  EXPECT_THAT(place_team(layout, cpus_from(0, 8), 7, 2), ElementsAre(7, 6));
  EXPECT_THAT(place_team(layout, cpus_from(0, 8), 7, 4), ElementsAre(7, 6, 4, 5));
}

TEST(Placement, MovesTheCallerToACacheOrPackageThatHoldsTheWholeTeam) {
  const Layout layout = synthetic_layout("package:2 l3:2 core:2 pu:1");
  EXPECT_THAT(place_team(layout, {0, 1, 4, 6, 7}, 4, 2), ElementsAre(6, 7));
  EXPECT_THAT(place_team(layout, {0, 4, 6, 7}, 0, 3), ElementsAre(6, 7, 4));
}

TEST(Placement, CopesWithACallerOnAnUnknownOrForbiddenCpu) {
  const Layout layout = synthetic_layout("core:4 pu:1");
  for (const int caller : {-1, 0, 99}) EXPECT_THAT(place_team(layout, {2, 3}, caller, 2), ElementsAre(2, 3));
  EXPECT_THAT(place_team(layout, {}, 0, 2), IsEmpty());
}

TEST(Placement, ReachesCpusNumberedAboveAThousand) {
  EXPECT_THAT(place_team(synthetic_layout("core:2 pu:1(indexes=3,2000)"), {3, 2000}, 2000, 2),
              ElementsAre(2000, 3));
}

/// Four efficiency cores, then two performance cores, all under one cache.
Layout hybrid() {
  Layout layout = synthetic_layout("l3:1 core:6 pu:1");
  layout.kinds = 2;
  for (int core = 0; core < 4; ++core) layout.cores[core].kind = 1;
  return layout;
}

TEST(Placement, TakesTheFastestKindFirstAndMovesTheCallerToIt) {
  const CpuSet all = cpus_from(0, 6);
  EXPECT_THAT(place_team(hybrid(), all, 1, 2), ElementsAre(4, 5));
  EXPECT_THAT(place_team(hybrid(), all, 5, 3), ElementsAre(5, 4, 0));
  EXPECT_THAT(place_team(hybrid(), all, 0, 4), testing::UnorderedElementsAre(4, 5, 0, 1));
  EXPECT_EQ(place_team(hybrid(), all, 0, 4).front(), 4);
  EXPECT_THAT(place_team(hybrid(), {1, 2}, 2, 2), ElementsAre(2, 1));
}

TEST(Placement, LeavesNoFastCoreIdleWhereverTheWorkersAre) {
  const Layout layout = hybrid();
  Placement placement(layout);
  ASSERT_EQ(placement.offer(cpus_from(0, 6), 4, 3), 3);
  std::vector<int> taken{placement.take_for_caller(4)->cpus.front()};
  for (const int cpu : {0, 1}) taken.push_back(placement.take(cpu)->cpus.front());
  EXPECT_THAT(taken, ElementsAre(4, 0, 5));
}

TEST(Placement, LeavesAWorkerOnItsCoreUnlessThatIsTakenOrFarAway) {
  const Layout layout = synthetic_layout("package:2 l3:1 core:4 pu:1");
  Placement placement(layout);
  placement.offer(cpus_from(0, 8), 6, 2);  // An earlier offer must leave no trace.
  placement.offer(cpus_from(0, 8), 2, 4);
  std::vector<int> taken;
  for (const int cpu : {2, 3, 2, 6}) taken.push_back(placement.take(cpu)->cpus.front());
  EXPECT_THAT(taken, ElementsAre(2, 3, 0, 1));
  EXPECT_EQ(placement.take(0), nullptr);
}

TEST(Placement, LeavesOutTheLatestSuspectsAsFarAsATeamCanSpareCores) {
  const Layout layout = synthetic_layout("core:4 pu:2");
  Placement placement(layout);
  for (const int cpu : {5, 2, -1, 0, 3}) placement.suspect(cpu);
  const auto offered = [&](int threads, int spare) {
    std::vector<int> cpus(placement.offer(cpus_from(0, 8), 0, threads, spare));
    for (int& cpu : cpus) cpu = placement.take(-1)->cpus.front();
    return cpus;
  };
  EXPECT_THAT(offered(4, 0), ElementsAre(0, 2, 4, 6));
  EXPECT_THAT(offered(3, 1), ElementsAre(0, 4, 6));
  EXPECT_THAT(offered(2, 2), ElementsAre(4, 6));
  EXPECT_THAT(offered(3, 5), ElementsAre(0, 4, 6));
}

}  // namespace
}  // namespace esidh::parallel
