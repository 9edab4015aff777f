#pragma once

#include "core/torsion/logarithm.hpp"

namespace esidh::engine {

/// Makes a logarithm with the optimal strategy for the circle's costs.
core::Logarithm planned_logarithm(const core::UnitCircle& circle, core::PrimePower order);

}  // namespace esidh::engine
