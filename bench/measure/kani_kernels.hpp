#pragma once

#include <array>

#include "core/curves/group_law.hpp"
#include "core/surfaces/layout.hpp"

namespace esidh::bench {

/// Draws kernels on E x E, for E: y^2 = x^3 + x, whose codomains are products. By Kani's lemma, the pairs
/// (uT, theta(T)) are one if the endomorphism theta has the degree u (2^n - u), for an odd u.
class KaniKernels {
 public:
  using Point = core::GroupLaw::Point;

  /// The generators have the order 2^bits, for chains of `length` steps. Throws Error if the curve has no
  /// such points, or if the chain is too short for such endomorphisms.
  KaniKernels(const core::Field& field, int length, int bits);

  /// The pairing above the kernel is arbitrary.
  core::Two<core::Two<Point>> draw_var();
  Point random_point_var();

 private:
  /// Applies a + b i.
  [[nodiscard]] Point times_var(const core::Gaussian& factor, const Point& p) const;
  [[nodiscard]] Point half_var(const core::GroupLaw::Affine& p) const;

  const core::Field& field_;
  int length_;
  core::GroupLaw law_;
  gmp_randclass random_{gmp_randinit_default};
  core::Two<Point> basis_;   ///< Its order is all the power of 2 in p + 1.
  core::Two<Point> turned_;  ///< Its images under (i + Frobenius)/2.
  mpz_class surplus_;        ///< This brings those to the order of the generators.
};

}  // namespace esidh::bench
