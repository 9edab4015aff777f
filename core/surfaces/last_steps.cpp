#include "core/surfaces/last_steps.hpp"

namespace esidh::core {
namespace {

Fp2 times_i(const Fp2& a) { return complex(-imaginary(a), real(a)); }

/// Gives 1 and the roots of the next `count` coordinates over the first. Dividing makes their signs depend on
/// the surface alone, and not on the plan that has reached it. The signs decide the order of the factors,
/// and even roots give the order that the code of Dartois, Maino, Pope and Robert has.
Theta<Fp2> roots_of(const Theta<Fp2>& null_trace, int count, Limb& exists) {
  const Fp2 scale = inverse(null_trace[0]);
  Theta<Fp2> roots = scaled(null_trace, {scale, scale, scale, scale});
  for (int i = 1; i <= count; ++i) {
    const Fp2 root = with_even_part(square_root(roots[i]));
    exists &= (square(root) - roots[i]).mask_if_zero();
    roots[i] = root;
  }
  return roots;
}

}  // namespace

Limb mask_if_any_zero(const Theta<Fp2>& p) {
  return p[0].mask_if_zero() | p[1].mask_if_zero() | p[2].mask_if_zero() | p[3].mask_if_zero();
}

// The trace of the null point is the squares of alpha to delta, and any of their roots give a codomain.
RootStep step_from_roots(const Theta<Fp2>& null_trace) {
  Limb exists = ~Limb{0};
  const Theta<Fp2> roots = roots_of(null_trace, 3, exists);
  return {{inverted(roots)}, exists};
}

// The first coordinate of the point's trace is to its last as alpha beta is to gamma delta.
RootStep step_from_roots(const Theta<Fp2>& null_trace, const Theta<Fp2>& first) {
  Limb exists = ~Limb{0};
  const Theta<Fp2> roots = roots_of(null_trace, 2, exists);
  const Fp2 scale = roots[2] * first[0];
  return {{inverted<Fp2>({scale, roots[1] * scale, roots[2] * scale, roots[1] * first[3]})}, exists};
}

// For the second point that ratio is alpha gamma to beta delta, and both must have the same delta.
Limb mask_if_isotropic(const Theta<Fp2>& null_trace, const Theta<Fp2>& first, const Theta<Fp2>& second) {
  return (first[3] * second[0] * null_trace[1] - second[3] * first[0] * null_trace[2]).mask_if_zero();
}

Limb mask_if_product(const Theta<Fp2>& null_point) {
  const Theta<Fp2>& p = null_point;
  Limb any = mask_if_any_zero(trace_of(p));
  for (int i = 1; i < 4; ++i)
    any |= (square(p[0] * p[i]) - square(p[i % 3 + 1] * p[(i + 1) % 3 + 1])).mask_if_zero();
  return any;
}

// A gluing starts from coordinates whose trace ends in 0. Factors of i move a zero of the trace to that
// place.
Splitting::Splitting(const Theta<Fp2>& null_point) {
  const Theta<Fp2> trace = trace_of(hadamard(null_point));
  const std::array zero{trace[0].mask_if_zero(), trace[1].mask_if_zero(), trace[2].mask_if_zero()};
  takes_i_ = {0, zero[0] | zero[2], zero[0] | zero[1], zero[1] | zero[2]};
  // Scripts rely on the order of the factors in the code of Dartois, Maino, Pope and Robert, and this is it.
  swaps_ = ~zero[0];
  exists_ = mask_if_any_zero(trace);
  null_points_ = factors_of(null_point).thetas;
}

// This undoes GluingBasis::theta_of(). It gives the products of a coordinate of each component, so any row
// and column that meet in a product other than 0 are the two components.
Splitting::Factors Splitting::factors_of(const Theta<Fp2>& p) const {
  Theta<Fp2> t = hadamard(p);
  for (int i = 1; i < 4; ++i) t[i] = selected(takes_i_[i], times_i(t[i]), t[i]);
  t[3] = selected(swaps_, -t[3], t[3]);
  const Two<Two<Fp2>> products{{{t[0] + t[2], t[1] + t[3]}, {t[1] - t[3], t[0] - t[2]}}};
  const Limb skips_row = products[0][0].mask_if_zero() & products[0][1].mask_if_zero();
  const Limb skips_column = products[0][0].mask_if_zero() & products[1][0].mask_if_zero();
  Factors factors;
  for (int i = 0; i < 2; ++i) {
    factors.thetas[0][i] = selected(skips_column, products[i][1], products[i][0]);
    factors.thetas[1][i] = selected(skips_row, products[1][i], products[0][i]);
  }
  factors.shared = selected(skips_row, factors.thetas[0][1], factors.thetas[0][0]);
  return factors;
}

XPoint<Fp2> Splitting::curve(int factor) const {
  const Fp2 a4 = square(square(null_points_.at(factor)[0]));
  const Fp2 b4 = square(square(null_points_.at(factor)[1]));
  return {twice(a4 + b4), b4 - a4};
}

PointPair<Fp2> Splitting::pair_of(const Theta<Fp2>& p, const Fp2& tag) const {
  const auto [thetas, shared] = factors_of(p);
  PointPair<Fp2> pair;
  for (int i = 0; i < 2; ++i) {
    const Fp2 first = null_points_[i][0] * thetas[i][1];
    const Fp2 second = null_points_[i][1] * thetas[i][0];
    pair[i] = {first + second, first - second, i == 0 ? tag * square(shared) : one(tag.field())};
  }
  return pair;
}

Theta<Fp2> Splitting::dual_of_order_4() const {
  const Fp2 unit = one(null_points_[0][0].field());
  const Fp2 zero(unit.field());
  return {unit, zero, selected(takes_i_[2], -times_i(unit), unit), zero};
}

}  // namespace esidh::core
