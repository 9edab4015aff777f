#pragma once

#include "esidh/detail/operations.hpp"
#include "strategies/cost_model.hpp"

namespace esidh::detail {

/// Costs in picoseconds for any prime, without measuring: what each formula executes, priced by a model of
/// the kernels on one machine. Plans made from them are the same everywhere.
strategies::CostModel builtin_costs(const Operations& operations);

}  // namespace esidh::detail
