#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/element.hpp"
#include "core/integers.hpp"
#include "core/weierstrass.hpp"
#include "core/working_form.hpp"

// Torsion bases as parameter sets and public keys give them. All of this is for public data.

namespace esidh::core {

/// x(P), x(Q) and x(P - Q).
struct Basis {
  Fp2 xp;
  Fp2 xq;
  Fp2 xpq;
};

/// Where Alice's basis lies. SIKE has Q above (0, 0). CLN16 has P above x = 1 and Q above x = -1, so that
/// they are no basis of the 2-torsion.
enum class Design { sike, cln16 };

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
/// The same on b y^2 = x^3 + a x^2 + x, given the y of P.
std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a, const Fp2& b, const Fp2& yp);

/// The x of points of a non-singular curve that p + 1 kills only if the curve has (p + 1)^2 points. There are
/// enough that a random choice of them would be wrong with a probability below 2^-64.
std::vector<Fp2> test_points_var(const Fp2& a);
bool is_supersingular_var(const Curve<Fp2>& curve);

/// Why P and Q are not a basis of the torsion of this order, as the design wants it. The curve is
/// curve_of(basis), and not singular.
std::optional<std::string> basis_defect_var(const Basis& basis, std::span<const PrimePower> order,
                                            const Curve<Fp2>& curve, Design design = Design::sike);

/// The same in steps: P and Q must be on the curve, are multiplied by surplus_of(order), and their multiples
/// are examined.
std::optional<std::string> twist_defect_var(const Basis& basis, const Fp2& a);
Factored surplus_of(std::span<const PrimePower> order, Design design);
std::optional<std::string> lowered_defect_var(const std::array<XPoint<Fp2>, 2>& multiples,
                                              std::span<const PrimePower> order, const Curve<Fp2>& curve,
                                              Design design);

}  // namespace esidh::core
