#pragma once

#include "engine/operations/operations.hpp"
#include "strategies/tasks/cost_model.hpp"

namespace esidh::engine {

/// A cost model in which everything is free, but which knows the operations' storage and packs.
strategies::CostModel unpriced(const Operations& operations);

/// Gives costs in picoseconds for any prime, without measuring: what each operation executes, at its back
/// end's prices. Plans made from them do not depend on the machine's speed.
/// For a field with batches, they are each item's share of a full one.
strategies::CostModel builtin_costs(const Operations& operations);

/// What these operations in Fp2 cost on the field's scalar routines, by the same prices.
strategies::Time builtin_scalar_cost(const core::Field& field, const core::FieldCounts& counts);

}  // namespace esidh::engine
