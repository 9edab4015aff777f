#pragma once

#include "core/formulas/montgomery.hpp"

// The formulas that only the design of Costello, Longa and Naehrig (CLN16) has.

namespace esidh::core {

/// The image under the 4-isogeny whose kernel has x = 1. 5M + 2S, and 2M less where 4C = 1.
template <FieldElement F>
XPoint<F> first_image(const XPoint<F>& p, const Curve<F>& curve) {
  const F sum2 = square(p.x + p.z);
  const F diff2 = square(p.x - p.z);
  const F four_xz = sum2 - diff2;
  const F slope = curve.a_plus * four_xz;
  return {(curve.c4 * diff2 + slope) * sum2, (curve.c4 * four_xz - slope) * diff2};
}

/// Its codomain, (2A + 12C : A - 2C).
template <FieldElement F>
Curve<F> first_codomain(const Curve<F>& curve) {
  return {curve.a_plus, curve.c4, curve.a_minus};
}

/// (real + imaginary i : z), in elements of Fp.
template <FieldElement F>
struct SplitPoint {
  F real;
  F imaginary;
  F z;
};

/// x(P + [m]Q) on y^2 = x^3 + x, where Q = (-x, iy) is the distortion of P = (x, y), from x([m]P) and
/// x([m + 1]P). The product of the two y that it needs is Okeya and Sakurai's. 8M + 1S in Fp.
template <FieldElement F>
SplitPoint<F> distorted_sum(const F& x, const XPoint<F>& multiple, const XPoint<F>& next) {
  const F xz = x * multiple.z;
  const F xx = x * multiple.x;
  const F gap = xz - multiple.x;
  const F scaled_sum = (xz + multiple.x) * next.z;
  return {gap * (multiple.z - xx) * next.z, square(gap) * next.x - (xx + multiple.z) * scaled_sum,
          (xz + multiple.x) * scaled_sum};
}

}  // namespace esidh::core
