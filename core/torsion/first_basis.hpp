#pragma once

#include "core/curves/multiplier.hpp"
#include "core/torsion/basis.hpp"

namespace esidh::core {

/// The first basis in SIKE's design that the multiples of the points with x = i, 1 + i, 2 + i and so on give.
/// After a thousand of those, or p if that is less, come x = 2i, 1 + 2i and so on. Users rely on this order.
/// The curve has (p + 1)^2 points, and an order that divides only p - 1 is that of points on its twist.
Basis first_basis_var(const Fp2& a, const std::vector<PrimePower>& order);
/// Its x(P) and x(Q), for a caller that keeps the compiled formulas. Their y are what square_root() gives.
std::array<Fp2, 2> first_pair_var(const Fp2& a, const std::vector<PrimePower>& order,
                                  const Multiplier& multiplier);

}  // namespace esidh::core
