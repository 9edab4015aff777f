#pragma once

#include "strategies/own/own_strategy.hpp"
#include "strategies/tasks/cost_model.hpp"
#include "strategies/tasks/method.hpp"

namespace esidh::strategies {

/// Settles what a phase leaves open before any tree is chosen: which isogenies are in pieces, the order of
/// its primes, and whether one tree spans them all. It goes by the work on one core, so all teams get the
/// same.
///
/// It changes `costs` as choose_formulas() does. `own` is a user's strategy, which the result suits, or null.
/// Throws Error if that states an order of other primes.
PhaseSpec arranged(PhaseSpec spec, CostModel& costs, const Method& method, const OwnStrategy* own);

}  // namespace esidh::strategies
