#pragma once

#include "core/formulas/edwards.hpp"
#include "core/formulas/isogeny.hpp"

// Isogenies between Edwards curves, with the three formulas of those in isogeny.hpp and the same codomains.
//
// `image` takes a YPoint and gives (Z' + Y' : Z' - Y'), which is the image on the Montgomery curve. The
// hybrid model stops there, and the others finish with on_edwards().

namespace esidh::core {

/// A YPoint's coordinates are the sum and difference that OddIsogeny makes of an XPoint.
template <FieldElement F>
Folded<F> folded(const YPoint<F>& p) {
  return {p.z, p.y, p.y + p.z};
}

/// For an odd power of 2, which the paper does not have: Renes's 2-isogeny, on y.
template <FieldElement F>
struct EdwardsTwoIsogeny {
  YPoint<F> kernel;

  /// 4M.
  [[nodiscard]] XPoint<F> image(const YPoint<F>& p) const {
    const XPoint<F> cross = crossed(p.z, p.y, kernel.z, kernel.y);
    const XPoint<F> by = on_montgomery(p);
    return {by.x * cross.x, by.z * cross.z};
  }

  /// (4YZ : (Y + Z)^2). 2S.
  [[nodiscard]] Curve<F> codomain(const Curve<F>& domain) const {
    return TwoIsogeny<F>{kernel.z, kernel.y}.codomain(domain);
  }
};

/// The paper's Algorithms 1, 4 and 5. The kernel's y is neither 0 nor infinite.
template <FieldElement F>
struct EdwardsFourIsogeny {
  YPoint<F> kernel;
  F sum2;   ///< (Y + Z)^2.
  F diff2;  ///< (Y - Z)^2.
  F both;   ///< Their sum.

  /// 2S.
  static EdwardsFourIsogeny from_kernel(const YPoint<F>& k) {
    const F sum2 = square(k.y + k.z);
    const F diff2 = square(k.y - k.z);
    return {k, sum2, diff2, sum2 + diff2};
  }

  /// 6M + 2S.
  [[nodiscard]] XPoint<F> image(const YPoint<F>& p) const {
    const F yz = p.y * p.z;
    const XPoint<F> cross = crossed(p.z, p.y, kernel.z, kernel.y);
    const F odd = yz * both;
    const F top = square(cross.x);
    const F bottom = square(cross.z);
    const F even = top + bottom;
    return {(even + odd) * top, (even - odd) * bottom};
  }

  /// C = (Y + Z)^4 and C - D = (Y - Z)^4. 2S.
  [[nodiscard]] Curve<F> codomain(const Curve<F>& /*domain*/) const {
    const F c = square(sum2);
    const F c_minus_d = square(diff2);
    return {c, c - c_minus_d, c_minus_d};
  }
};

/// Moody and Shumow's isogeny of odd prime degree l, whose kernel has the points (Y_i : Z_i). On y it is
///
///   Z' +- Y' = (Z +- Y) product of (Y Z_i +- Z Y_i)^2,   d' = d^l product of (Y_i/Z_i)^8,
///
/// which for l = 3 are the paper's Algorithms 3 and 2. The products are those of Costello and Hisil's map,
/// so we multiply them out in the same pairs, for the same M and S.
template <FieldElement F>
struct EdwardsOddIsogeny {
  OddIsogeny<F> factors;

  [[nodiscard]] XPoint<F> image(const YPoint<F>& p) const {
    const XPoint<F> all = factors.squared_products(folded(p));
    const XPoint<F> by = on_montgomery(p);
    return {by.x * all.x, by.z * all.z};
  }

  [[nodiscard]] Curve<F> codomain(const Curve<F>& domain) const { return factors.codomain(domain); }
};

}  // namespace esidh::core
