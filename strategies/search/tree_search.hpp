#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "strategies/search/knobs.hpp"
#include "strategies/tasks/cost_model.hpp"

namespace esidh::strategies {

struct SearchResult {
  std::vector<Strategy> strategies;
  Knobs knobs{};  ///< They give the habits with which to schedule the strategies.
  Time makespan = std::numeric_limits<Time>::max();  ///< This is by the list scheduler.
};

/// Strategies whose list schedule on `cores` cores is short. `effort` is the number of tasks that the search
/// may schedule, over all its trials; the result depends on the arguments alone. `earlier` is the result for
/// a similar team, or null.
SearchResult search_strategies(const PhaseSpec& spec, const CostModel& costs, const Method& method, int cores,
                               std::int64_t effort, const SearchResult* earlier);

/// The same search for given strategies, which it does not change. Only the habits are left to choose.
SearchResult search_habits(const PhaseSpec& spec, const CostModel& costs, const Method& method, int cores,
                           std::int64_t effort, const std::vector<Strategy>& strategies);

}  // namespace esidh::strategies
