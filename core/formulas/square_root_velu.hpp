#pragma once

#include <bit>
#include <span>
#include <vector>

#include "core/formulas/isogeny.hpp"
#include "core/formulas/polynomials.hpp"

// The square-root Velu formulas of Bernstein, De Feo, Leroux and Smith. docs/arithmetic.md has the whole
// method.
//
// An isogeny needs the products f and g of isogeny.hpp over half of its kernel. Nearly all of those points
// are I + J or I - J, for a giant step I and a baby step J. The two factors of I + J and I - J together are a
// polynomial in x(I). So the product over all J is one polynomial, which is then evaluated at each I.
//
// We write it in w = (x + 1/x)/2 and y = (x - 1/x)/2, for x = x(I), where y^2 = w^2 - 1. It is then
// U(w) + y V(w) for f and U(w) - y V(w) for g, so one pair of polynomials of half the degree serves both.

namespace esidh::core {

/// The squares of a point's X + Z and X - Z, and twice their product. 3S.
template <FieldElement F>
struct Squares {
  explicit Squares(const XPoint<F>& p)
      : sum(square(p.x + p.z)), diff(square(p.x - p.z)), mixed(square(twice(p.x)) - (sum + diff)) {}

  F sum;
  F diff;
  F mixed;
};

/// The factors of one baby step are (slope_sum w + offset_sum) for X + Z, and (slope_diff w - offset_diff)
/// for X - Z.
template <FieldElement F>
struct BabyStep {
  F slope_sum;
  F offset_sum;
  F slope_diff;
  F offset_diff;
  F odd;  ///< It goes with y.

  /// 4M + 3S.
  static BabyStep at(const XPoint<F>& j, const Curve<F>& curve) {
    const Squares<F> squares(j);
    const F two_c4 = twice(curve.c4);
    const F slope_sum = two_c4 * squares.sum;
    const F slope_diff = two_c4 * squares.diff;
    const F middle = twice(curve.a_plus + curve.a_minus) * (squares.sum - squares.diff);
    return {slope_sum, middle + slope_diff, slope_diff, middle + slope_sum, curve.c4 * squares.mixed};
  }
};

/// U(w) + y V(w), where V has one coefficient fewer than U.
template <FieldElement F>
struct SplitPolynomial {
  Polynomial<F> u;
  Polynomial<F> v;
};

/// It takes three products of polynomials.
template <FieldElement F>
SplitPolynomial<F> product_of(const SplitPolynomial<F>& a, const SplitPolynomial<F>& b) {
  const Polynomial<F> uu = product_of(a.u, b.u);
  const Polynomial<F> vv = product_of(a.v, b.v);
  SplitPolynomial<F> product{
      difference_of(uu, vv),
      difference_of(difference_of(product_of(sum_of(a.u, a.v), sum_of(b.u, b.v)), uu), vv)};
  add_to(product.u, vv, 2);
  product.v.pop_back();
  return product;
}

/// Two polynomials of degree at most b = 2^k - 2, each made monic by adding w^(b + 1), and preconditioned.
template <FieldElement F>
struct PolynomialPair {
  Polynomial<F> first;
  Polynomial<F> second;

  /// U and V for the image of a point.
  static PolynomialPair for_point(const XPoint<F>& p, const std::vector<BabyStep<F>>& babies, const F& one) {
    const Squares<F> squares(p);
    std::vector<SplitPolynomial<F>> factors;
    factors.reserve(babies.size());
    for (const BabyStep<F>& baby : babies) {
      factors.push_back({{squares.diff * baby.offset_sum - squares.sum * baby.offset_diff,
                          squares.diff * baby.slope_sum + squares.sum * baby.slope_diff},
                         {squares.mixed * baby.odd}});
    }
    auto [u, v] = product_of_all<SplitPolynomial<F>>(factors);
    v.push_back(one - one);  // NOLINT(misc-redundant-expression)
    return preconditioned(u, v, one);
  }

  /// Those whose values give the products of X + Z and of X - Z, for the codomain.
  static PolynomialPair for_curve(const std::vector<BabyStep<F>>& babies, const F& one) {
    std::vector<Polynomial<F>> sums;
    std::vector<Polynomial<F>> diffs;
    for (const BabyStep<F>& baby : babies) {
      sums.push_back({baby.offset_sum, baby.slope_sum});
      diffs.push_back({one - one - baby.offset_diff, baby.slope_diff});  // NOLINT(misc-redundant-expression)
    }
    return preconditioned(product_of_all<Polynomial<F>>(sums), product_of_all<Polynomial<F>>(diffs), one);
  }

 private:
  static PolynomialPair preconditioned(Polynomial<F> a, Polynomial<F> b, const F& one) {
    precondition<F>(a, one);
    precondition<F>(b, one);
    return {a, b};
  }
};

/// What the polynomials of b baby steps read of one giant step.
template <FieldElement F>
struct GiantStep {
  F y;
  F top;                  ///< w^(b + 1).
  std::vector<F> powers;  ///< w, w^2, w^4 and so on.

  static int powers_for(int babies) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(babies)));
  }

  /// (k - 1) M + (k - 1) S.
  static GiantStep at(const F& w, const F& y, int babies) {
    GiantStep giant{y, w, {w}};
    while (std::ssize(giant.powers) < powers_for(babies)) {
      giant.powers.push_back(square(giant.powers.back()));
      giant.top = giant.top * giant.powers.back();
    }
    return giant;
  }

  /// The values of both polynomials. b M.
  [[nodiscard]] XPoint<F> values_of(const PolynomialPair<F>& pair) const {
    return {preconditioned_value<F>(pair.first, powers) - top,
            preconditioned_value<F>(pair.second, powers) - top};
  }

  /// This giant step's share of (f : g). (b + 1) M.
  [[nodiscard]] XPoint<F> factors_of(const PolynomialPair<F>& for_point) const {
    const auto [u, v] = values_of(for_point);
    const F odd = y * v;
    return {u + odd, u - odd};
  }
};

}  // namespace esidh::core
