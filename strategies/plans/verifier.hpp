#pragma once

#include <optional>
#include <string>

#include "strategies/plans/plan.hpp"
#include "strategies/plans/simulator.hpp"

// Checks that share no code with the planner. Each returns the first fault that it finds.

namespace esidh::strategies {

inline std::string fault_of(std::size_t task, const char* what) {
  return "task " + std::to_string(task) + " " + what;
}

/// However fast each core runs, the waits put every task after its inputs, and no slot is written while a
/// task may still read what it holds.
std::optional<std::string> find_race(const Plan& plan);

/// Every task lasts at least its cost, starts after its inputs have ended, and overlaps none of its core.
std::optional<std::string> find_timing_fault(const Plan& plan, const Timeline& timeline,
                                             const CostModel& costs);

/// Each step of the chains is constructed once, from a point of exactly its degree on its own curve, and
/// every multiplication and evaluation uses the curve or the isogeny of its point. An isogeny in pieces
/// takes in each share once.
std::optional<std::string> find_chain_fault(const Plan& plan, const PhaseSpec& spec);

}  // namespace esidh::strategies
