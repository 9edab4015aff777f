#pragma once

#include <cstdint>
#include <vector>

#include "strategies/cost_model.hpp"
#include "strategies/graph_builder.hpp"

namespace esidh::strategies {

/// The optimal strategies for one core.
std::vector<Strategy> serial_strategies(const PhaseSpec& spec, const CostModel& costs, Schedule schedule);

struct SearchResult {
  std::vector<Strategy> strategies;
  Time loyalty = 0;  ///< For ListScheduler.
};

/// Strategies whose list schedule on `lanes` cores is short. `effort` is the number of tasks that the search
/// may schedule, over all its trials; the result depends on the arguments alone.
SearchResult search_strategies(const PhaseSpec& spec, const CostModel& costs, int lanes, std::int64_t effort);

}  // namespace esidh::strategies
