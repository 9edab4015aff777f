#pragma once

#include "core/field/element.hpp"
#include "core/surfaces/layout.hpp"

// The steps that have no points of order 8 above their kernel, and the way back from theta coordinates to two
// curves. Nothing here branches on a value. A condition is given as a mask, which is all ones if it holds.

namespace esidh::core {

Limb mask_if_any_zero(const Theta<Fp2>& p);

/// A step that was made from square roots.
struct RootStep {
  ThetaIsogeny<Fp2> isogeny;
  Limb exists;  ///< Fp2 has the roots.
};

/// Takes the trace of the null point. The codomain's coordinates then suit no further step.
RootStep step_from_roots(const Theta<Fp2>& null_trace);
/// The same with the trace of a point of order 4 above the first generator, which saves a root. One more step
/// can follow.
RootStep step_from_roots(const Theta<Fp2>& null_trace, const Theta<Fp2>& first);
/// Whether the Weil pairing of two points of order 4 above the generators is 1, from their traces.
Limb mask_if_isotropic(const Theta<Fp2>& null_trace, const Theta<Fp2>& first, const Theta<Fp2>& second);

/// Whether the surface with this null point is a product: one of its ten even constants is 0.
Limb mask_if_product(const Theta<Fp2>& null_point);

/// The isomorphism from the codomain of a step to a product of two Montgomery curves.
class Splitting {
 public:
  explicit Splitting(const Theta<Fp2>& null_point);

  /// Whether there is one, which is so if the step was the dual of a gluing.
  [[nodiscard]] Limb exists() const { return exists_; }
  /// The A of a factor, as a fraction.
  [[nodiscard]] XPoint<Fp2> curve(int factor) const;
  /// `tag` is the product of the coordinates of the point before the step. It becomes the product of the Y.
  [[nodiscard]] PointPair<Fp2> pair_of(const Theta<Fp2>& p, const Fp2& tag) const;
  /// The dual coordinates of a pair whose components both have the order 4.
  [[nodiscard]] Theta<Fp2> dual_of_order_4() const;

 private:
  /// The theta coordinates of the two components, and the coordinate of the product that both share.
  struct Factors {
    Two<Two<Fp2>> thetas;
    Fp2 shared;
  };

  [[nodiscard]] Factors factors_of(const Theta<Fp2>& p) const;

  std::array<Limb, 4> takes_i_{};  ///< These dual coordinates are multiplied by i.
  Limb swaps_ = 0;                 ///< The last one changes its sign, so that the factors change places.
  Limb exists_ = 0;
  Two<Two<Fp2>> null_points_;
};

}  // namespace esidh::core
