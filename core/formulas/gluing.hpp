#pragma once

#include "core/formulas/theta.hpp"

// Products of two Montgomery curves, and the step that glues their points of order 2.
// docs/products.md derives these formulas.

namespace esidh::core {

/// One component of a pair, with x = X/Z and y = Y/Z^2. The neutral element is (1 : 0 : 0).
///
/// Only the product of a pair's two Y matters, and that only up to a factor which all pairs share. It holds
/// the one bit that the two x lack: whether the pair is (P, Q) or (P, -Q).
template <FieldElement F>
struct Component {
  F x;
  F z;
  F y;

  [[nodiscard]] XPoint<F> without_y() const { return {x, z}; }
};

/// A point of a product of two curves, up to its sign.
template <FieldElement F>
using PointPair = std::array<Component<F>, 2>;

/// [2]P on the curve with the coefficient `a`, for every P. 6M + 3S.
template <FieldElement F>
Component<F> doubled(const Component<F>& p, const F& a) {
  const F xx = square(p.x);
  const F zz = square(p.z);
  const F xz = p.x * p.z;
  const F diff = xx - zz;
  const F quadratic = twice(xx + zz + a * xz);
  const F x = square(diff);
  return {x, twice(xz) * quadratic, twice(p.y * diff) * ((xx + zz) * quadratic - x)};
}

template <FieldElement F>
PointPair<F> doubled(const PointPair<F>& p, const std::array<F, 2>& curves) {
  return {doubled(p[0], curves[0]), doubled(p[1], curves[1])};
}

/// The two theta coordinates of one curve, each a linear form u X - v Z.
template <FieldElement F>
struct CurveTheta {
  std::array<F, 2> u;
  std::array<F, 2> v;

  /// The coordinates in which a basis P, Q of the points of order 4 is (1 : 0) and (1 : 1). 14M + 3S.
  static CurveTheta from_basis(const Component<F>& p, const Component<F>& q, const F& a) {
    // The x of P and of P + [2]Q lie symmetrically around that of [2]P.
    const Component<F> centre = doubled(p, a);
    const XPoint<F> mirror{twice(centre.x * p.z) - p.x * centre.z, centre.z * p.z};
    const F to_p = q.x * p.z - q.z * p.x;
    const F to_mirror = q.x * mirror.z - q.z * mirror.x;
    return {{to_p * mirror.z, to_mirror * p.z}, {to_p * mirror.x, to_mirror * p.x}};
  }

  /// 4M.
  [[nodiscard]] std::array<F, 2> of(const Component<F>& p) const {
    return {u[0] * p.x - v[0] * p.z, u[1] * p.x - v[1] * p.z};
  }
};

/// The theta coordinates on a product in which the kernel of the next step is a gluing's.
template <FieldElement F>
struct GluingBasis {
  std::array<CurveTheta<F>, 2> curves;

  /// Takes two pairs of order 4 above the kernel's generators.
  static GluingBasis from_kernel(const PointPair<F>& first, const PointPair<F>& second,
                                 const std::array<F, 2>& a) {
    return {{CurveTheta<F>::from_basis(first[0], second[0], a[0]),
             CurveTheta<F>::from_basis(first[1], second[1], a[1])}};
  }

  /// 12M.
  [[nodiscard]] Theta<F> theta_of(const PointPair<F>& p) const {
    const auto [a, b] = curves[0].of(p[0]);
    const auto [c, d] = curves[1].of(p[1]);
    return {a * c + b * d, a * d + b * c, a * c - b * d, a * d - b * c};
  }

  /// Half of the trace of those coordinates. Its last one is always 0, as delta is, and the product of the
  /// two Y takes its place. With that, a gluing has the formulas of any other step, and they hold for every
  /// pair. 14M + 4S.
  [[nodiscard]] Theta<F> trace_of(const PointPair<F>& p) const {
    const auto [a, b] = curves[0].of(p[0]);
    const auto [c, d] = curves[1].of(p[1]);
    return {(square(a) + square(b)) * (square(c) + square(d)),
            (square(a) - square(b)) * (square(c) - square(d)), twice(a * b) * twice(c * d), p[0].y * p[1].y};
  }
};

/// The null point after a gluing, whose last inverse stands for no delta. 3M.
template <FieldElement F>
Theta<F> glued_null_point(const ThetaIsogeny<F>& gluing) {
  const Theta<F>& inverses = gluing.inverses;
  const F alpha = inverses[1] * inverses[2];
  const F beta = inverses[0] * inverses[2];
  const F gamma = inverses[0] * inverses[1];
  return {alpha + beta + gamma, alpha - beta + gamma, alpha + beta - gamma, alpha - beta - gamma};
}

}  // namespace esidh::core
