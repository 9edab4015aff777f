#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "core/formulas/montgomery.hpp"

// Isogenies of degree 2, 4 and any odd prime between Montgomery curves, in the models that SIKE uses.
//
// Each has three formulas. `from_kernel` makes the constants, `image` maps a point, and `codomain` gives
// the new curve, which a chain needs only where it multiplies. None of them handles a kernel that holds
// (0, 0): Alice's Q lies above that point, so her first kernel avoids it, and after that it generates the
// kernel of the step back.

namespace esidh::core {

/// Renes's 2-isogeny.
template <FieldElement F>
struct TwoIsogeny {
  F sum;
  F diff;

  static TwoIsogeny from_kernel(const XPoint<F>& k) { return {k.x + k.z, k.x - k.z}; }

  /// 4M.
  [[nodiscard]] XPoint<F> image(const XPoint<F>& p) const {
    const XPoint<F> cross = crossed(p.x + p.z, p.x - p.z, sum, diff);
    return {p.x * cross.x, p.z * cross.z};
  }

  /// (Z^2 - X^2 : -X^2 : Z^2), negated. 2S.
  [[nodiscard]] Curve<F> codomain(const Curve<F>& /*domain*/) const {
    const F x2 = square(sum + diff);
    const F z2 = square(sum - diff);
    const F a_plus = x2 - z2;
    return {a_plus, x2, a_plus - x2};
  }
};

/// Costello and Hisil's 4-isogeny.
template <FieldElement F>
struct FourIsogeny {
  F sum;
  F diff;
  F four_z2;

  /// 1S.
  static FourIsogeny from_kernel(const XPoint<F>& k) { return {k.x + k.z, k.x - k.z, square(twice(k.z))}; }

  /// 6M + 2S.
  [[nodiscard]] XPoint<F> image(const XPoint<F>& p) const {
    const F p_sum = p.x + p.z;
    const F p_diff = p.x - p.z;
    const XPoint<F> cross = crossed(p_sum, p_diff, sum, diff);
    const F x2_minus_z2 = p_sum * p_diff;
    const F top = square(cross.x);
    const F shift = x2_minus_z2 * four_z2;
    const F bottom = square(cross.z);
    return {(top + shift) * top, (bottom - shift) * bottom};
  }

  /// (X^4 : X^4 - Z^4 : Z^4). 3S.
  [[nodiscard]] Curve<F> codomain(const Curve<F>& /*domain*/) const {
    const F x4 = square(square(sum + diff));
    const F z4 = square(four_z2);
    return {x4, x4 - z4, z4};
  }
};

/// What an odd-degree isogeny reads of a point.
template <FieldElement F>
struct Folded {
  F sum;    ///< X + Z.
  F diff;   ///< X - Z.
  F two_x;  ///< Their sum.
};

template <FieldElement F>
Folded<F> folded(const XPoint<F>& p) {
  return {p.x + p.z, p.x - p.z, twice(p.x)};
}

/// a^degree b^8, sharing the squarings.
template <class F>
F joint_power(const F& a, unsigned degree, const F& b) {
  const int top = std::max(static_cast<int>(std::bit_width(degree)) - 1, 3);
  F power = degree < 8 ? b : a;
  for (int bit = top; bit >= 0; --bit) {
    if (bit < top) power = square(power);
    if (bit < top && ((degree >> bit) & 1) != 0) power = power * a;
    if (bit == 3 && degree >= 8) power = power * b;
  }
  return power;
}

/// An isogeny of odd prime degree 2d + 1. Costello and Hisil's map is x f(x)^2 / g(x)^2, where (f : g) is
/// the product of crossed(P, K) over the multiples K = [1]kernel to [d]kernel.
///
/// We multiply those factors out in pairs. With s = X + Z and t = X - Z, a pair is the quadratic form
/// (sum t^2 + diff s^2) +- mixed s t, which takes 3M where its two factors take 6M.
template <FieldElement F>
struct OddIsogeny {
  struct Pair {
    F sum;    ///< The product of the two points' X + Z.
    F diff;   ///< The product of their X - Z.
    F mixed;  ///< Each one's X + Z times the other's X - Z, added.
  };
  struct Single {
    F sum;
    F diff;
  };

  unsigned degree;
  std::vector<Pair> pairs;      ///< d/2 of them.
  std::vector<Single> singles;  ///< d mod 2 of them.

  /// Free for degree 3, where the curve is not read; 7M + 2S for degree 5.
  template <class Point>
  static OddIsogeny from_kernel(const Point& k, unsigned degree, const Curve<F>& curve) {
    std::vector<Point> multiples{k};
    for (unsigned n = 2; n <= degree / 2; ++n) {
      multiples.push_back(n == 2 ? doubled(k, curve) : added(multiples[n - 2], k, multiples[n - 3]));
    }
    OddIsogeny isogeny{degree, {}, {}};
    for (std::size_t i = 0; i + 1 < multiples.size(); i += 2) {
      const Folded<F> p = folded(multiples[i]);
      const Folded<F> q = folded(multiples[i + 1]);
      const F sum = p.sum * q.sum;
      const F diff = p.diff * q.diff;
      // Doubling sum and diff spares each image the halving of 2 s t.
      isogeny.pairs.push_back({twice(sum), twice(diff), p.two_x * q.two_x - (sum + diff)});
    }
    const Folded<F> last = folded(multiples.back());
    if (multiples.size() % 2 == 1) isogeny.singles.push_back({last.sum, last.diff});
    return isogeny;
  }

  /// 4M + 2S for degree 3, 5M + 5S for degree 5, and about 2.5d M + 5S in general.
  [[nodiscard]] XPoint<F> image(const XPoint<F>& p) const {
    const XPoint<F> all = squared_products(folded(p));
    return {p.x * all.x, p.z * all.z};
  }

  /// (f^2 : g^2).
  [[nodiscard]] XPoint<F> squared_products(const Folded<F>& p) const {
    const auto& [s, t, two_x] = p;
    std::vector<XPoint<F>> factors;
    if (!pairs.empty()) {
      const F s2 = square(s);
      const F t2 = square(t);
      const F two_st = square(two_x) - (s2 + t2);
      for (const Pair& pair : pairs) {
        const F even = pair.sum * t2 + pair.diff * s2;
        const F odd = pair.mixed * two_st;
        factors.push_back({even + odd, even - odd});
      }
    }
    for (const Single& single : singles) factors.push_back(crossed(s, t, single.sum, single.diff));
    const XPoint<F> all = product(factors);
    return {square(all.x), square(all.z)};
  }

  /// 2M + 3S for degree 3, where the domain is not read; 4M + 6S for degree 5.
  [[nodiscard]] Curve<F> codomain(const Curve<F>& domain) const {
    if (degree == 3) {
      // ((X - Z)(3X + Z)^3 : (X + Z)(3X - Z)^3).
      const F s2 = square(singles[0].sum);
      const F t2 = square(singles[0].diff);
      const F four_x2 = square(singles[0].sum + singles[0].diff);
      return curve_from((four_x2 - s2) * (twice(four_x2 + s2) - t2),
                        (four_x2 - t2) * (twice(four_x2 + t2) - s2));
    }
    // Meyer and Reith: (a^degree (product of X + Z)^8 : b^degree (product of X - Z)^8).
    std::vector<XPoint<F>> factors;
    factors.reserve(pairs.size() + singles.size());
    for (const Pair& pair : pairs) factors.push_back({pair.sum, pair.diff});
    for (const Single& single : singles) factors.push_back({single.sum, single.diff});
    const XPoint<F> all = product(factors);
    return curve_from(joint_power(domain.a_plus, degree, all.x), joint_power(domain.a_minus, degree, all.z));
  }

 private:
  static XPoint<F> product(const std::vector<XPoint<F>>& factors) {
    XPoint<F> all = factors.front();
    for (std::size_t i = 1; i < factors.size(); ++i) all = {all.x * factors[i].x, all.z * factors[i].z};
    return all;
  }
};

}  // namespace esidh::core
