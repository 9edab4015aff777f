#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/field/element.hpp"
#include "core/formulas/weierstrass.hpp"

namespace esidh::core {

/// The chord-and-tangent law on b y^2 = x^3 + a2 x^2 + a4 x + a6, for public points.
struct GroupLaw {
  using Affine = AffinePoint<Fp2>;
  /// The neutral element is the empty value.
  using Point = std::optional<Affine>;

  static Affine negated(const Affine& p) { return {p.x, -p.y}; }
  /// P + Q, given the slope of the line through them.
  [[nodiscard]] Affine along(const Fp2& slope, const Affine& p, const Affine& q) const;
  [[nodiscard]] Point sum_var(const Point& p, const Point& q) const;
  /// The same for many, with one inversion. The time shows only which sums are special.
  [[nodiscard]] std::vector<Point> sums_var(std::span<const Point> ps, std::span<const Point> qs) const;
  /// Computes [n]P, where n may be negative or zero.
  [[nodiscard]] Point multiple_var(const Point& p, const mpz_class& n) const;
  /// x(P - Q), nearly always without an inversion.
  [[nodiscard]] XPoint<Fp2> difference_var(const Affine& p, const Affine& q) const;

  Fp2 b, a2, a4;

 private:
  /// The slope of the line through them, as a fraction. There is none if it is vertical.
  [[nodiscard]] std::optional<XPoint<Fp2>> slope_var(const Point& p, const Point& q) const;
};

}  // namespace esidh::core
