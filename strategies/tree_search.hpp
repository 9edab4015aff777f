#pragma once

#include <cstdint>
#include <vector>

#include "strategies/cost_model.hpp"
#include "strategies/graph_builder.hpp"

namespace esidh::strategies {

struct SearchResult {
  std::vector<Strategy> strategies;
  Time loyalty = 0;  ///< ListScheduler takes it with these strategies.
};

/// Strategies whose list schedule on `cores` cores is short. `effort` is the number of tasks that the search
/// may schedule, over all its trials; the result depends on the arguments alone.
SearchResult search_strategies(const PhaseSpec& spec, const CostModel& costs, int cores, std::int64_t effort);

}  // namespace esidh::strategies
