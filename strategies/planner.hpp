#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "strategies/own/own_strategy.hpp"
#include "strategies/plans/plan.hpp"
#include "strategies/search/tree_search.hpp"
#include "strategies/tasks/cost_model.hpp"
#include "strategies/trees/graph_builder.hpp"

namespace esidh::strategies {

/// Efforts count the tasks that the search for one number of cores may schedule; a million take about a
/// seventh of a second. This one keeps opening a context quick.
inline constexpr std::int64_t context_effort = 200'000;
inline constexpr std::int64_t thorough_effort = 2'000'000;

/// Makes verified plans for one phase, on 1 to max_cores cores. A plan depends on the arguments of the
/// constructor and on its cores, and not on what was asked before.
///
/// The search for each number of cores starts from the result for one core fewer, and falls back on it. So
/// from two cores on, a further core never makes a searched plan slower. The exception is an effort of 0,
/// which gives the first guess for just the cores that are asked for.
class Planner {
 public:
  /// With `own`, it only schedules those trees, or runs those tasks. Throws Error if they do not fit.
  Planner(PhaseSpec spec, CostModel costs, const Method& method, std::int64_t effort = context_effort,
          std::shared_ptr<const OwnStrategy> own = nullptr);

  /// These are as arranged() has left them.
  [[nodiscard]] const PhaseSpec& spec() const { return spec_; }
  [[nodiscard]] const CostModel& costs() const { return costs_; }

  /// Does the searches for up to this many cores. After that, several threads may ask for those plans at
  /// once.
  void search_up_to(int cores);
  [[nodiscard]] Plan plan(int cores);
  /// The simulated time of plan(cores), with its overhead.
  [[nodiscard]] Time time(int cores);
  /// About the same, from the first guess of a search.
  [[nodiscard]] Time estimate(int cores);
  /// Plans for the unequal teams of this size that are likely, by brief searches that start from plan(cores).
  /// `slow_cores` are known to be of a slower kind. Only a method that adapts has any.
  [[nodiscard]] std::vector<Plan> plans_for_unequal(int cores, int slow_cores);
  /// A plan for equal cores that lie far apart, if it is faster there than plan(cores). Only two cores of a
  /// method that adapts can have one.
  [[nodiscard]] std::optional<Plan> plan_for_far(int cores);

 private:
  /// The best that is known for some number of cores.
  struct Finding {
    SearchResult result;
    int cores_used;
    Time makespan;
  };

  [[nodiscard]] bool has_own_tasks() const { return own_ && !own_->schedules.empty(); }
  [[nodiscard]] bool searches(int cores) const { return cores > 1 && method_.is_ours() && !has_own_tasks(); }
  /// Searches for trees and habits, or with a user's trees for habits alone.
  [[nodiscard]] SearchResult search(const CostModel& costs, int cores, std::int64_t effort,
                                    const SearchResult* earlier) const;
  [[nodiscard]] Finding first_finding(int cores) const;
  [[nodiscard]] std::vector<Strategy> unsearched_strategies(int cores) const;
  [[nodiscard]] Plan listed(int cores) const;
  [[nodiscard]] Finding judged(SearchResult result, int cores) const;
  [[nodiscard]] Plan scheduled(const SearchResult& result, const CostModel& costs, int cores) const;
  [[nodiscard]] Plan verified(Plan plan, const CostModel& costs) const;

  PhaseSpec spec_;
  CostModel costs_;
  Method method_;
  std::int64_t effort_;
  std::shared_ptr<const OwnStrategy> own_;
  std::vector<Strategy> own_trees_;
  std::map<int, Finding> findings_;  ///< The key is the number of cores.
};

inline Plan plan_phase(const PhaseSpec& spec, const CostModel& costs, int cores, const Method& method,
                       std::int64_t effort = context_effort) {
  return Planner(spec, costs, method, effort).plan(cores);
}

}  // namespace esidh::strategies
