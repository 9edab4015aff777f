#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/field/element.hpp"
#include "core/formulas/montgomery.hpp"
#include "core/numbers/integers.hpp"

// Points and curves that are public, computed at once and with every special case.

namespace esidh::core {

inline bool is_neutral_var(const XPoint<Fp2>& p) { return p.z.is_zero_var(); }
XPoint<Fp2> point_at(const Fp2& x);

/// Each X/Z, with one inversion, or nothing where Z is 0. The time shows only where that is.
std::vector<std::optional<Fp2>> quotients_var(std::span<const XPoint<Fp2>> fractions);

/// The coefficient A/C of the curve.
Fp2 coefficient(const Curve<Fp2>& curve);
/// The value of x^3 + a x^2 + x.
Fp2 y_squared(const Fp2& x, const Fp2& a);
/// 2 b y(P) y(Q) on b y^2 = x^3 + a x^2 + x, from the x of P, Q and P - Q.
Fp2 product_of_ys(const Fp2& xp, const Fp2& xq, const Fp2& xpq, const Fp2& a);

bool is_singular_var(const Curve<Fp2>& curve);
/// The x of a point of order 2 other than (0,0), if y^2 = x^3 + a x^2 + x has one over Fp2.
std::optional<Fp2> order_two_x_var(const Fp2& a);

/// x([n]P) for any point and any n >= 0.
XPoint<Fp2> multiplied_var(const XPoint<Fp2>& p, const mpz_class& n, const Curve<Fp2>& curve);
/// The same for a smooth n, which is faster.
XPoint<Fp2> multiplied_var(XPoint<Fp2> p, std::span<const PrimePower> n, const Curve<Fp2>& curve);
/// x([(p + 1)/order]P), if x is that of a point P of the curve and that multiple is not neutral. For an order
/// that divides only p - 1, it is the same on the twist.
std::optional<Fp2> torsion_x_var(const Fp2& x, const mpz_class& order, const Curve<Fp2>& curve);

/// So many random points would give a wrong answer with a probability below 2^-64.
int test_point_count(const mpz_class& p);
/// Finds points of a non-singular curve that p + 1 kills only if the curve has (p + 1)^2 points. It allocates
/// nothing.
void fill_test_points_var(std::span<XPoint<Fp2>> points, const Fp2& a);
bool is_supersingular_var(const Curve<Fp2>& curve);

}  // namespace esidh::core
