#pragma once

#include <optional>

#include "core/curves/group_law.hpp"
#include "core/surfaces/layout.hpp"
#include "esidh/isogeny.hpp"

namespace esidh::bench {

/// Draws kernels whose codomains are products. By Kani's lemma, the pairs (f(T), g(T)) are one if f and g
/// start on the same curve, and their odd degrees add up to 2^n or, with f = [u], are u^2 and u (2^n - u).
/// Here that curve is y^2 = x^3 + x, and f is one of its endomorphisms.
class KaniKernels {
 public:
  using Point = core::GroupLaw::Point;

  struct Kernel {
    core::Two<core::Fp2> curves;
    core::Two<core::Two<Point>> generators{};
  };

  /// The generators have the order 2^bits, for chains of `length` steps. Throws Error if the curve has no
  /// such points, or if neither way to draw suits the chain.
  KaniKernels(const core::Field& field, int length, int bits);

  Kernel draw_var();
  Point random_point_var(const core::Fp2& curve);

 private:
  /// For a long chain, g is an endomorphism too.
  Kernel by_endomorphism_var();
  /// Otherwise it ends in an isogeny whose degree divides p + 1.
  Kernel by_isogeny_var(IsogenyMaker& maker);

  /// Applies a + b i.
  [[nodiscard]] Point times_var(const core::Gaussian& factor, const Point& p) const;
  [[nodiscard]] Point half_var(const core::GroupLaw::Affine& p) const;

  const core::Field& field_;
  int length_;
  core::GroupLaw law_;
  gmp_randclass random_{gmp_randinit_default};
  core::Two<Point> basis_;   ///< It has the order of the generators.
  core::Two<Point> turned_;  ///< Its images under (i + Frobenius)/2, up to a point of order 2.
  mpz_class odd_degree_ = 1;
  std::optional<IsogenyMaker> maker_;  ///< It makes the isogenies of that degree.
};

}  // namespace esidh::bench
