#pragma once

#include <cstdint>

#include "strategies/cost_model.hpp"
#include "strategies/graph_builder.hpp"
#include "strategies/plan.hpp"

namespace esidh::strategies {

/// Efforts count the tasks that a search may schedule; a million take about a tenth of a second. Plans for
/// more cores have more tasks, and get twice the effort from four and three times from six.
/// This one keeps opening a context quick.
inline constexpr std::int64_t context_effort = 160'000;
inline constexpr std::int64_t thorough_effort = 10'000'000;

/// A verified plan for a phase on 1 to max_cores cores. It depends on the arguments alone.
Plan plan_phase(const PhaseSpec& spec, const CostModel& costs, int cores, Schedule schedule,
                std::int64_t effort = context_effort);

/// The literature's problem: one chain of `leaves` steps, in which only multiplications and evaluations
/// cost anything.
struct BareChain {
  BareChain(int leaves, Time multiply, Time evaluate);

  PhaseSpec spec;
  CostModel costs;
};

}  // namespace esidh::strategies
