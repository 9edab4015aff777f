// The bare problem on several cores, against an exhaustive search and against a plain list scheduler.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <map>
#include <set>

#include "tests/strategies/support.hpp"

namespace esidh::strategies {
namespace {

/// The shortest makespan over every strategy on the lattice and every schedule of it.
///
/// Node (i, j) is the kernel generator after i isogenies and j multiplications. It comes from (i, j - 1) by
/// a multiplication, or from (i - 1, j) by an evaluation that also needs leaf i - 1. A strategy makes that
/// choice for every node that a leaf needs.
class Exhaustive {
 public:
  Exhaustive(int leaves, Time multiply, Time evaluate, int cores)
      : leaves_(leaves), multiply_(multiply), evaluate_(evaluate), cores_(cores) {}

  Time optimum() {
    std::set<std::vector<Job>> seen;
    for (unsigned choices = 0; choices < 1U << (leaves_ - 1) * (leaves_ - 2) / 2; ++choices) {
      jobs_.clear();
      made_ = {{{0, 0}, none}};
      for (int i = 0; i < leaves_; ++i) make(i, leaves_ - 1 - i, choices);
      if (seen.insert(jobs_).second) search_schedules();
    }
    return best_;
  }

 private:
  static constexpr int none = -1;
  static constexpr Time unplaced = -1;

  struct Job {
    Time cost;
    std::array<int, 2> needs;
    bool operator<(const Job& other) const {
      return std::tie(cost, needs) < std::tie(other.cost, other.needs);
    }
  };

  int make(int i, int j, unsigned choices) {
    if (const auto found = made_.find({i, j}); found != made_.end()) return found->second;
    const int inner_node = (i + j - 1) * (i + j - 2) / 2 + i - 1;
    const bool multiplies = i == 0 || (j > 0 && (choices >> inner_node & 1) != 0);
    jobs_.push_back(multiplies
                        ? Job{multiply_, {make(i, j - 1, choices), none}}
                        : Job{evaluate_, {make(i - 1, j, choices), make(i - 1, leaves_ - i, choices)}});
    return made_[{i, j}] = static_cast<int>(jobs_.size()) - 1;
  }

  void search_schedules() {
    tails_.assign(jobs_.size(), 0);
    ends_.assign(jobs_.size(), unplaced);
    Time work = 0;
    for (auto job = static_cast<int>(jobs_.size()) - 1; job >= 0; --job) {
      work += jobs_[job].cost;
      tails_[job] += jobs_[job].cost;
      for (const int need : jobs_[job].needs) {
        if (need != none) tails_[need] = std::max(tails_[need], tails_[job]);
      }
    }
    place_next(std::vector<Time>(cores_), work, {0, none});
  }

  /// Places the jobs in the order of (start, number), each on the core that is free first.
  void place_next(std::vector<Time> free_at, Time work_left, std::pair<Time, int> last) {
    std::sort(free_at.begin(), free_at.end());
    if (work_left == 0) best_ = std::min(best_, free_at.back());
    Time area = work_left;
    for (const Time time : free_at) area += std::max(time, last.first);
    Time bound = (area + cores_ - 1) / cores_;
    std::vector<std::pair<Time, int>> candidates;
    for (int job = 0; job < static_cast<int>(jobs_.size()); ++job) {
      if (ends_[job] != unplaced) continue;
      Time start = std::max(free_at[0], last.first);
      bool ready = true;
      for (const int need : jobs_[job].needs) {
        if (need == none) continue;
        ready = ready && ends_[need] != unplaced;
        start = std::max(start, ends_[need]);
      }
      bound = std::max(bound, start + tails_[job]);
      if (ready && last < std::pair{start, job}) candidates.emplace_back(start, job);
    }
    for (const auto& [start, job] : candidates) {
      if (bound >= best_) return;
      ends_[job] = free_at[0] = start + jobs_[job].cost;
      place_next(free_at, work_left - jobs_[job].cost, {start, job});
      ends_[job] = unplaced;
    }
  }

  int leaves_;
  Time multiply_;
  Time evaluate_;
  int cores_;
  std::vector<Job> jobs_;
  std::map<std::pair<int, int>, int> made_;
  std::vector<Time> tails_;  ///< The longest path from a job's start to the end.
  std::vector<Time> ends_;
  Time best_ = std::numeric_limits<Time>::max();
};

Planner planner_of(int leaves, Time multiply, Time evaluate) {
  const BareChain chain(leaves, multiply, evaluate);
  return {chain.spec, chain.costs, Schedule::graph, 1'000'000};
}

TEST(BareChain, IsPlannedOptimallyWhenTinyButForTwoCasesOfDearEvaluations) {
  // (leaves, cores, multiply, evaluate) of the cases where the planner is one unit above the optimum.
  const std::set<std::array<Time, 4>> one_above{{6, 3, 1, 2}, {6, 3, 2, 3}};
  // Each plan takes a long search, so a quick run has only the largest chains.
  const char* const long_run = std::getenv("ESIDH_LONG");
  for (int leaves = long_run != nullptr && *long_run != '\0' ? 1 : 6; leaves <= 6; ++leaves) {
    for (const auto& [multiply, evaluate] :
         {std::pair<Time, Time>{1, 1}, {258, 228}, {278, 170}, {2, 1}, {1, 2}, {2, 3}, {10, 1}, {1, 10}}) {
      Planner planner = planner_of(leaves, multiply, evaluate);
      for (const int cores : {2, 3}) {
        SCOPED_TRACE(testing::Message() << leaves << " leaves, costs " << multiply << " and " << evaluate
                                        << ", " << cores << " cores");
        const Time optimum = Exhaustive(leaves, multiply, evaluate, cores).optimum();
        EXPECT_LE(BareChain(leaves, multiply, evaluate).bound_for_any_tree(planner.time(1), cores), optimum);
        const Time gap = planner.time(cores) - optimum;
        EXPECT_GE(gap, 0);
        EXPECT_LE(gap, one_above.contains({leaves, cores, multiply, evaluate}) ? 1 : 0);
      }
    }
  }
}

TEST(BareChain, ReachesTheSerialOptimumAndBeatsAPlainListSchedulerAtFullSize) {
  struct Row {
    int leaves;
    Time multiply, evaluate, serial;
    std::map<int, Time> by_cores;
  };
  for (const Row& row : {Row{186, 258, 228, 342564, {{2, 212916}, {3, 178266}, {4, 165288}, {8, 140208}}},
                         Row{239, 278, 170, 416538, {{2, 261042}, {3, 221150}, {4, 205344}, {8, 175824}}}}) {
    Planner planner = planner_of(row.leaves, row.multiply, row.evaluate);
    EXPECT_EQ(planner.time(1), row.serial);
    for (const auto& [cores, to_beat] : row.by_cores) {
      const Time makespan = planner.time(cores);
      EXPECT_LT(makespan, to_beat) << row.leaves << " leaves on " << cores;
      EXPECT_GE(makespan * cores, row.serial) << row.leaves << " leaves on " << cores;
    }
  }
}

}  // namespace
}  // namespace esidh::strategies
