#pragma once

#include "strategies/tasks/cost_model.hpp"

namespace esidh::strategies {

/// Chooses between Velu's plain formulas and the pieces of the square-root ones, for isogenies of this degree
/// that take `points` points along. It returns the shares of the pieces, or 0 if the plain formulas are
/// cheaper.
///
/// Where it takes the pieces, construct, evaluate and codomain get the prices of all their pieces together.
/// No task has those operations then, but trees are chosen by them.
int choose_formulas(CostModel& costs, int degree, int points);

}  // namespace esidh::strategies
