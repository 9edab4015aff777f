#include "strategies/search/baselines.hpp"

#include <limits>
#include <utility>

#include "strategies/plans/list_scheduler.hpp"
#include "strategies/trees/serial.hpp"

namespace esidh::strategies {
namespace {

/// With r riders from outside, the time of n steps on k cores is T(1, r) = ceil(r / k) q and
/// T(n, r) = min over m of m p + T(n - m, r + 1) + T(m, r), where p multiplies and q evaluates. Since k more
/// riders add n q, the table needs only r below k.
class PerCurveTable {
 public:
  PerCurveTable(int max_leaves, const TreeCosts& costs, int cores)
      : cores_(cores), evaluate_(costs.evaluate) {
    for (std::vector<Entry>& entries : entries_)
      entries.resize(static_cast<std::size_t>(max_leaves + 1) * cores);
    for (int leaves = 1; leaves <= max_leaves; ++leaves) {
      for (int riders = 0; riders < cores; ++riders) {
        for (const bool on_start : {false, true}) {
          const Subtree subtree{leaves, riders, on_start};
          entries_[on_start ? 1 : 0][index(subtree)] =
              cheapest(subtree, on_start ? costs.multiply_first : costs.multiply);
        }
      }
    }
  }

  void append(Strategy& strategy, Subtree subtree) const {
    while (subtree.leaves > 1) {
      const Split root = entry(subtree).root;
      strategy.push_back(root);
      append(strategy, subtree.left(root));
      subtree = subtree.right(root);
    }
  }

 private:
  struct Entry {
    Time time = 0;
    Split root{};
  };

  [[nodiscard]] std::size_t index(const Subtree& subtree) const {
    return static_cast<std::size_t>(subtree.leaves) * cores_ + subtree.riders % cores_;
  }
  [[nodiscard]] const Entry& entry(const Subtree& subtree) const {
    return entries_[subtree.on_start ? 1 : 0][index(subtree)];
  }
  [[nodiscard]] Time time(const Subtree& subtree) const {
    return entry(subtree).time + subtree.riders / cores_ * evaluate_ * subtree.leaves;
  }

  [[nodiscard]] Entry cheapest(const Subtree& subtree, Time multiply) const {
    if (subtree.leaves == 1) return {subtree.riders > 0 ? evaluate_ : 0};
    Entry best{std::numeric_limits<Time>::max()};
    for (Split root; root.muls < subtree.leaves; ++root.muls) {
      const Time total = root.muls * multiply + time(subtree.left(root)) + time(subtree.right(root));
      if (total < best.time) best = {total, root};
    }
    return best;
  }

  int cores_;
  Time evaluate_;
  std::array<std::vector<Entry>, 2> entries_;  ///< The second is for a point on the start curve.
};

CostModel without_packs(CostModel costs) {
  costs.full_pack = 1;
  return costs;
}

}  // namespace

std::vector<Strategy> per_curve_strategies(const PhaseSpec& spec, const CostModel& costs,
                                           const Method& method, int cores) {
  // The recurrence is for equal steps. Where they differ, evaluations are taken to cost a share of their
  // price.
  if (spec.one_tree) return weighted_strategies(spec, costs, method, cores * weight_unit);
  std::vector<Strategy> strategies(spec.parts.size());
  for (std::size_t part = 0; part < spec.parts.size(); ++part) {
    Subtree root = root_of(spec, part);
    root.riders += spec.riders;
    PerCurveTable(root.leaves, tree_costs(spec, part, costs, method), cores).append(strategies[part], root);
  }
  return strategies;
}

std::vector<Strategy> weighted_strategies(const PhaseSpec& spec, const CostModel& costs, const Method& method,
                                          int weight) {
  std::vector<Strategy> strategies;
  for (std::size_t index = 0; index < tree_count(spec); ++index) {
    TreeCosts tree = tree_costs(spec, index, costs, method);
    tree.multiply *= weight;
    tree.multiply_first *= weight;
    tree.evaluate *= weight_unit;
    tree.codomain *= weight_unit;
    for (Time& comb : tree.comb) comb *= weight_unit;
    const Subtree root = root_of(spec, index);
    strategies.push_back(cheapest_tree(StrategyTable(root.leaves, tree), root));
  }
  return strategies;
}

std::vector<Strategy> list_strategies(const PhaseSpec& spec, const CostModel& costs, const Method& method,
                                      int cores) {
  const CostModel single = without_packs(costs);
  ListScheduler scheduler(single, cores);
  std::vector<Strategy> best;
  Time shortest = std::numeric_limits<Time>::max();
  // If only evaluations ran side by side, the right weight would be the number of cores.
  for (int weight = weight_unit; weight <= 4 * cores * weight_unit; weight += weight / 8) {
    std::vector<Strategy> strategies = weighted_strategies(spec, costs, method, weight);
    const Time makespan = scheduler.schedule(build_graph(spec, strategies, method), {});
    if (makespan >= shortest) continue;
    shortest = makespan;
    best = std::move(strategies);
  }
  return best;
}

Assignment assign_by_list(const TaskGraph& graph, const CostModel& costs, int cores) {
  const CostModel single = without_packs(costs);
  ListScheduler scheduler(single, cores);
  scheduler.schedule(graph, {});
  Assignment assignment = scheduler.assignment();
  assignment.pack_sizes.clear();
  return assignment;
}

}  // namespace esidh::strategies
