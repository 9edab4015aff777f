#pragma once

#include <array>
#include <bit>
#include <concepts>

// x-only arithmetic on the Montgomery curve C y^2 = C x^3 + A x^2 + C x. Costs count multiplications (M),
// squarings (S) and inversions (I) in Fp2.

namespace esidh::core {

/// What a formula needs of its numbers: Fp2 computes it, and Symbol compiles it.
template <class F>
concept FieldElement = requires(const F& a) {
  { a + a - a* a } -> std::same_as<F>;
  { inverse(square(a)) } -> std::same_as<F>;
};

/// x = X/Z, with Z = 0 for the neutral element.
template <FieldElement F>
struct XPoint {
  F x;
  F z;
};

/// (A + 2C : A - 2C : 4C). Any two give the third, but each formula wants another two.
template <FieldElement F>
struct Curve {
  F a_plus;
  F a_minus;
  F c4;
};

template <FieldElement F>
F twice(const F& a) {
  return a + a;
}

/// x([2]P). 4M + 2S, and 1M less where 4C = 1.
template <FieldElement F>
XPoint<F> doubled(const XPoint<F>& p, const Curve<F>& curve) {
  const F sum2 = square(p.x + p.z);
  const F diff2 = square(p.x - p.z);
  const F four_xz = sum2 - diff2;
  const F scaled = curve.c4 * diff2;
  const F slope = curve.a_plus * four_xz;
  return {scaled * sum2, (scaled + slope) * four_xz};
}

/// (X_P X_Q - Z_P Z_Q : X_P Z_Q - Z_P X_Q), from X + Z and X - Z of each point. 2M.
template <FieldElement F>
XPoint<F> crossed(const F& p_sum, const F& p_diff, const F& q_sum, const F& q_diff) {
  const F first = p_diff * q_sum;
  const F second = p_sum * q_diff;
  return {first + second, first - second};
}

/// x(P + Q), where P - Q is neither neutral nor (0, 0). 4M + 2S.
template <FieldElement F>
XPoint<F> added(const XPoint<F>& p, const XPoint<F>& q, const XPoint<F>& difference) {
  const XPoint<F> cross = crossed(p.x + p.z, p.x - p.z, q.x + q.z, q.x - q.z);
  return {difference.z * square(cross.x), difference.x * square(cross.z)};
}

/// x([3]P). 7M + 5S, and 1M less where A - 2C = 1.
template <FieldElement F>
XPoint<F> tripled(const XPoint<F>& p, const Curve<F>& curve) {
  const F two_x = twice(p.x);
  const F sum2 = square(p.x + p.z);
  const F diff2 = square(p.x - p.z);
  const F two_sum_diff = square(two_x) - (sum2 + diff2);
  const F plus = curve.a_plus * sum2;
  const F minus = curve.a_minus * diff2;
  const F even = minus * diff2 - plus * sum2;
  const F odd = (plus - minus) * two_sum_diff;
  return {two_x * square(even + odd), twice(p.z) * square(even - odd)};
}

/// x([n]P) for a public, odd n >= 3, where P is neither neutral nor (0, 0). It serves any kind of point that
/// has doubled() and added().
template <class Point, class AnyCurve>
Point by_ladder(const Point& p, unsigned n, const AnyCurve& curve) {
  // The ladder goes up to ([m]P, [m + 1]P), whose sum is [n]P.
  const unsigned m = n / 2;
  const Point two = doubled(p, curve);
  Point low = p;
  Point high = two;
  for (int bit = static_cast<int>(std::bit_width(m)) - 2; bit >= 0; --bit) {
    const Point sum = added(high, low, p);
    const bool set = ((m >> bit) & 1) != 0;
    const Point twofold = m >> bit == 2 ? two : doubled(set ? high : low, curve);
    low = set ? sum : twofold;
    high = set ? twofold : sum;
  }
  return added(high, low, p);
}

/// x([n]P) for a small public n >= 2. Where n is not 2, 3 or 4, P is neither neutral nor (0, 0).
/// [5]P takes 12M + 6S. It serves the points of edwards.hpp too.
template <class Point, FieldElement F>
Point multiplied(const Point& p, unsigned n, const Curve<F>& curve) {
  if (n % 2 == 0) return doubled(n == 2 ? p : multiplied(p, n / 2, curve), curve);
  return n == 3 ? tripled(p, curve) : by_ladder(p, n, curve);
}

template <FieldElement F>
Curve<F> curve_from(const F& a_plus, const F& a_minus) {
  return {a_plus, a_minus, a_plus - a_minus};
}

template <FieldElement F>
Curve<F> curve_with(const F& a, const F& c) {
  const F two_c = twice(c);
  return {a + two_c, a - two_c, twice(two_c)};
}

/// The curve with points of these x-coordinates P, Q and P - Q. 4M + 1S.
template <FieldElement F>
Curve<F> curve_through(const F& xp, const F& xq, const F& xpq, const F& one) {
  const F product = xp * xq;
  const F sum = xp + xq;
  const F c = twice(twice(product * xpq));
  return curve_with(square(one - product - sum * xpq) - (sum + xpq) * c, c);
}

/// The same curve twice: with 4C = 1, for doubling, and with A - 2C = 1, for tripling. 1I + 9M.
template <FieldElement F>
std::array<Curve<F>, 2> normalised(const Curve<F>& curve) {
  const F both = inverse(curve.c4 * curve.a_minus);
  const auto scaled = [&](const F& by) {
    return Curve<F>{curve.a_plus * by, curve.a_minus * by, curve.c4 * by};
  };
  return {scaled(both * curve.a_minus), scaled(both * curve.c4)};
}

/// j = 16 (c^2 + 16 ab)^3 / (ab c^4) for the curve (a : b : c). 3M + 3S.
template <FieldElement F>
std::array<F, 2> j_fraction(const Curve<F>& curve) {
  const auto times_16 = [](const F& a) { return twice(twice(twice(twice(a)))); };
  const F ab = curve.a_plus * curve.a_minus;
  const F c_squared = square(curve.c4);
  const F base = c_squared + times_16(ab);
  return {times_16(square(base) * base), ab * square(c_squared)};
}

/// 1I + 4M + 3S.
template <FieldElement F>
F j_invariant(const Curve<F>& curve) {
  const auto [numerator, denominator] = j_fraction(curve);
  return numerator * inverse(denominator);
}

/// X/Z of three points. 1I + 9M.
template <FieldElement F>
std::array<F, 3> affine(const XPoint<F>& p, const XPoint<F>& q, const XPoint<F>& r) {
  const F pq = p.z * q.z;
  const F all = inverse(pq * r.z);
  const F over_pq = all * r.z;
  return {p.x * (over_pq * q.z), q.x * (over_pq * p.z), r.x * (all * pq)};
}

}  // namespace esidh::core
