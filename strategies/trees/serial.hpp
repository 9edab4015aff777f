#pragma once

#include <vector>

#include "strategies/tasks/cost_model.hpp"
#include "strategies/trees/graph_builder.hpp"

namespace esidh::strategies {

/// The strategies for one core, one for each tree. They are optimal where no evaluations are packed.
/// In our own schedules, an evaluation has its price in a full pack.
std::vector<Strategy> serial_strategies(const PhaseSpec& spec, const CostModel& costs, const Method& method);

/// The sum of the costs, with each evaluation at its price in a full pack.
Time packed_work(const TaskGraph& graph, const CostModel& costs);

// The search for more cores starts from the same pieces.

inline std::size_t tree_count(const PhaseSpec& spec) { return spec.one_tree ? 1 : spec.parts.size(); }
/// A whole tree. The generators of the later trees ride through it.
Subtree root_of(const PhaseSpec& spec, std::size_t tree);
/// What tree `index` is charged.
TreeCosts tree_costs(const PhaseSpec& spec, std::size_t index, const CostModel& costs, const Method& method);
Strategy cheapest_tree(const StrategyTable& table, Subtree root);

}  // namespace esidh::strategies
