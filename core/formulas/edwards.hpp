#pragma once

#include "core/formulas/montgomery.hpp"

// y-only arithmetic on the Edwards curve C x^2 + C y^2 = C + D x^2 y^2, after sections 2.1 and 3.1 of the
// Edwards hybrid paper.
//
// The Montgomery curve (A + 2C : A - 2C : 4C) is the Edwards curve (C : D : C - D), so a Curve serves both.

namespace esidh::core {

/// y = Y/Z, with Y = Z for the neutral element.
template <FieldElement F>
struct YPoint {
  F y;
  F z;
};

/// y = (x - 1)/(x + 1).
template <FieldElement F>
YPoint<F> on_edwards(const XPoint<F>& p) {
  return {p.x - p.z, p.x + p.z};
}

/// x = (1 + y)/(1 - y).
template <FieldElement F>
XPoint<F> on_montgomery(const YPoint<F>& p) {
  return {p.y + p.z, p.z - p.y};
}

/// y([2]P). 5M + 2S, and 1M less where C - D = 1.
template <FieldElement F>
YPoint<F> doubled(const YPoint<F>& p, const Curve<F>& curve) {
  const F y2 = square(p.y);
  const F z2 = square(p.z);
  const F shift = (y2 - z2) * (curve.a_minus * y2 - curve.a_plus * z2);
  const F middle = curve.c4 * y2 * z2;
  return {middle - shift, middle + shift};
}

/// y([3]P), from the paper's F = Y' + Z' and G = Y' - Z'. 7M + 5S, and 1M less where D = 1.
template <FieldElement F>
YPoint<F> tripled(const YPoint<F>& p, const Curve<F>& curve) {
  const F y2 = square(p.y);
  const F z2 = square(p.z);
  const F two_yz = square(p.y + p.z) - (y2 + z2);
  const F dy2 = curve.a_minus * y2;
  const F cz2 = curve.a_plus * z2;
  const F even = dy2 * y2 - cz2 * z2;
  const F odd = (cz2 - dy2) * two_yz;
  const F f = (p.y + p.z) * square(even + odd);
  const F g = (p.y - p.z) * square(even - odd);
  return {f + g, f - g};
}

/// y(P + Q) by the paper's equation (7), where y(P - Q) is neither 0 nor infinite. 9M + 2S.
///
/// With w = (Y_P^2 - Z_P^2)(Y_Q^2 - Z_Q^2), it says that y(P + Q) y(P - Q) is
/// ((C - D)(Y_P Y_Q)^2 - C w) / ((C - D)(Z_P Z_Q)^2 + D w).
template <FieldElement F>
YPoint<F> added(const YPoint<F>& p, const YPoint<F>& q, const YPoint<F>& difference, const Curve<F>& curve) {
  const F yy = p.y * q.y;
  const F zz = p.z * q.z;
  const F sums = (p.y + p.z) * (q.y + q.z);
  const F w = sums * (twice(yy + zz) - sums);
  const F cw = curve.a_plus * w;
  const F top = curve.c4 * square(yy) - cw;
  const F bottom = curve.c4 * (square(zz) - w) + cw;
  return {difference.z * top, difference.y * bottom};
}

/// y(P + Q) without the curve, where P - Q is neither neutral nor (0, -1). 4M + 2S. Odd degrees above 3,
/// which the paper does not have, make their multiples with it.
template <FieldElement F>
YPoint<F> added(const YPoint<F>& p, const YPoint<F>& q, const YPoint<F>& difference) {
  const XPoint<F> cross = crossed(p.z, p.y, q.z, q.y);
  const XPoint<F> by = on_montgomery(difference);
  return on_edwards(XPoint<F>{by.z * square(cross.x), by.x * square(cross.z)});
}

/// j = 16 (C^2 + 14 CD + D^2)^3 / (CD (C - D)^4). 1I + 3M + 4S.
template <FieldElement F>
F edwards_j_invariant(const Curve<F>& curve) {
  const auto times_4 = [](const F& a) { return twice(twice(a)); };
  const F diff2 = square(curve.c4);
  const F four_cd = square(curve.a_plus + curve.a_minus) - diff2;
  const F base = diff2 + times_4(four_cd);
  return square(twice(times_4(base))) * base * inverse(four_cd * square(diff2));
}

}  // namespace esidh::core
