#pragma once

#include <array>

#include "core/formulas/montgomery.hpp"

// (2,2)-isogenies in theta coordinates of level 2, after Dartois, Maino, Pope and Robert (ePrint 2023/1747).
//
// The kernel of a step is the group whose two generators change the signs of coordinates: the first as
// (+, -, +, -), and the second as (+, +, -, -). The *dual* coordinates of a point are its Hadamard transform.
// Those of the codomain's neutral element are called (alpha, beta, gamma, delta).
//
// A step and a doubling read only the squares of a point's coordinates, so a chain keeps those. Each formula
// then ends in products, which need no reduction, and the construction of a step squares nothing.

namespace esidh::core {

/// A point of a surface up to its sign. The neutral element is the surface's *null point*.
template <FieldElement F>
using Theta = std::array<F, 4>;

template <FieldElement F>
Theta<F> hadamard(const Theta<F>& p) {
  const F low_sum = p[0] + p[1];
  const F low_diff = p[0] - p[1];
  const F high_sum = p[2] + p[3];
  const F high_diff = p[2] - p[3];
  return {low_sum + high_sum, low_diff + high_diff, low_sum - high_sum, low_diff - high_diff};
}

/// 4S.
template <FieldElement F>
Theta<F> squares(const Theta<F>& p) {
  return {square(p[0]), square(p[1]), square(p[2]), square(p[3])};
}

/// Coordinate by coordinate. 4M.
template <FieldElement F>
Theta<F> scaled(const Theta<F>& p, const Theta<F>& by) {
  return {p[0] * by[0], p[1] * by[1], p[2] * by[2], p[3] * by[3]};
}

/// The inverses of the coordinates, times the product of all four. 6M.
template <FieldElement F>
Theta<F> inverted(const Theta<F>& p) {
  const F low = p[0] * p[1];
  const F high = p[2] * p[3];
  return {p[1] * high, p[0] * high, low * p[3], low * p[2]};
}

/// The *trace* of a point: the dual coordinates of its image under the next step, times alpha to delta. 4S.
template <FieldElement F>
Theta<F> trace_of(const Theta<F>& p) {
  return hadamard(squares(p));
}

/// One step, which is known by the inverses of alpha to delta.
template <FieldElement F>
struct ThetaIsogeny {
  Theta<F> inverses;

  /// Takes the traces of two points of order 8 above the kernel's generators. They are (x alpha, x beta,
  /// y gamma, y delta) and (z alpha, w beta, z gamma, w delta). 7M.
  static ThetaIsogeny from_traces(const Theta<F>& u, const Theta<F>& v) {
    const F shared = v[2] * v[3];
    return {{u[1] * shared, u[0] * shared, u[1] * (v[0] * v[3]), u[0] * (v[1] * v[2])}};
  }

  /// 4M.
  [[nodiscard]] Theta<F> image_of_trace(const Theta<F>& trace) const {
    return hadamard(scaled(trace, inverses));
  }
  /// From squares to squares. 4M + 4S.
  [[nodiscard]] Theta<F> image_of_squares(const Theta<F>& p) const {
    return squares(image_of_trace(hadamard(p)));
  }
  /// The codomain's null point. 6M.
  [[nodiscard]] Theta<F> null_point() const { return hadamard(inverted(inverses)); }
};

/// Those two traces each give delta. This returns two values that are equal if the two agree, and opposite if
/// they differ in the sign. They agree exactly if the Weil pairing of the points' doubles is 1. 6M.
template <FieldElement F>
std::array<F, 2> both_deltas(const Theta<F>& u, const Theta<F>& v) {
  return {(u[1] * u[2]) * (v[0] * v[3]), (u[0] * u[3]) * (v[1] * v[2])};
}

/// A step of a plan, with the evidence that it and all steps before it were sound: no element of that is 0.
template <FieldElement F>
struct CheckedStep {
  ThetaIsogeny<F> isogeny;
  F pairing;  ///< It is 0 if the two deltas are opposite, so that the next kernel is not isotropic, or are 0.
  F spread;   ///< It is 0 if the two points are one, as they are after a doubling that failed.
  F earlier;  ///< The product of those two over all earlier steps.

  /// 13M.
  static CheckedStep first(const Theta<F>& u, const Theta<F>& v) {
    const auto [delta, other_delta] = both_deltas(u, v);
    return {ThetaIsogeny<F>::from_traces(u, v), delta + other_delta, u[0] * v[1] - u[1] * v[0], u[0]};
  }
  /// 15M.
  [[nodiscard]] CheckedStep next(const Theta<F>& u, const Theta<F>& v) const {
    CheckedStep step = first(u, v);
    step.earlier = earlier * (pairing * spread);
    return step;
  }
};

/// What doubling needs of a surface.
template <FieldElement F>
struct ThetaSurface {
  Theta<F> null_inverses;  ///< Those of the squares of the null point.
  Theta<F> trace_inverses;

  /// The next step ends on a product of curves exactly if the null point has a zero, and then these formulas
  /// cannot double. Nor can they if its trace has one. All doubles are then one point. 12M + 4S.
  static ThetaSurface from_null_point(const Theta<F>& null) {
    return {inverted(squares(null)), inverted(trace_of(null))};
  }

  /// From squares to squares. 8M + 8S.
  [[nodiscard]] Theta<F> doubled(const Theta<F>& p) const {
    return scaled(squares(hadamard(scaled(squares(hadamard(p)), trace_inverses))), null_inverses);
  }
};

}  // namespace esidh::core
