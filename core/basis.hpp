#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/element.hpp"
#include "core/integers.hpp"
#include "core/weierstrass.hpp"

// Torsion bases as parameter sets and public keys give them. All of this is for public data.

namespace esidh::core {

/// x(P), x(Q) and x(P - Q).
struct Basis {
  Fp2 xp;
  Fp2 xq;
  Fp2 xpq;
};

Fp2 one(const Field& field);
XPoint<Fp2> point_at(const Fp2& x);

/// A/C.
Fp2 coefficient(const Curve<Fp2>& curve);
/// x^3 + a x^2 + x.
Fp2 y_squared(const Fp2& x, const Fp2& a);

/// The curve that the three coordinates determine, unless one of them is 0.
Curve<Fp2> curve_of(const Basis& basis);
bool is_singular_var(const Curve<Fp2>& curve);

/// x([n]P) for any point and any n >= 0.
XPoint<Fp2> multiplied_var(const XPoint<Fp2>& p, const mpz_class& n, const Curve<Fp2>& curve);
/// The same for a smooth n, which is faster.
XPoint<Fp2> multiplied_var(XPoint<Fp2> p, std::span<const PrimePower> n, const Curve<Fp2>& curve);
/// The basis ([n]P, [n]Q), where n is coprime to a part of the order.
Basis multiplied_var(const Basis& basis, std::span<const PrimePower> n, const Curve<Fp2>& curve);

/// x([(p + 1)/order]P), if x is that of a point P of the curve and that multiple is not neutral.
std::optional<Fp2> torsion_x_var(const Fp2& x, const mpz_class& order, const Curve<Fp2>& curve);

/// P and Q of a sound basis on y^2 = x^3 + a x^2 + x, with the signs that give P - Q its x.
std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a);

/// Whether a non-singular curve has (p + 1)^2 points. It tries enough points of the curve that a random
/// choice of them would be wrong with a probability below 2^-64.
bool is_supersingular_var(const Curve<Fp2>& curve);

/// Why P and Q are not a basis of the torsion of this order, with Q above (0, 0) if the order is even.
/// The curve is curve_of(basis), and not singular.
std::optional<std::string> basis_defect_var(const Basis& basis, std::span<const PrimePower> order,
                                            const Curve<Fp2>& curve);

}  // namespace esidh::core
