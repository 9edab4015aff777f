#pragma once

#include "core/torsion/basis.hpp"

namespace esidh::core {

/// The first basis in SIKE's design that the multiples of the points with x = i, 1 + i, 2 + i and so on give.
/// The curve has (p + 1)^2 points, and an order that divides only p - 1 is that of points on its twist.
Basis first_basis_var(const Fp2& a, const std::vector<PrimePower>& order);

}  // namespace esidh::core
