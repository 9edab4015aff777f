#include "core/torsion/basis.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

namespace esidh::core {
namespace {

using Point = XPoint<Fp2>;

bool same_x_var(const Point& p, const Point& q) { return (p.x * q.z).equals_var(q.x * p.z); }

/// x([ell]P), without the allocation that a GMP integer would take.
Point times_var(const Point& p, int ell, const Curve<Fp2>& curve) {
  return multiplied_var(p, std::array{PrimePower{ell, 1}}, curve);
}

/// Appends [1]P to [count]P, where P has an odd prime order above `count`.
void append_multiples(std::vector<Point>& all, const Point& p, int count, const Curve<Fp2>& curve) {
  all.push_back(p);
  all.push_back(doubled(p, curve));
  for (int done = 2; done < count; ++done) all.push_back(added(all.back(), p, all[all.size() - 2]));
}

/// Multiplies each X by the Z of all the other points, after which equal X stand for equal x. 4M a point.
void bring_to_one_denominator(std::span<Point> points) {
  const auto sweep = [](auto first, auto last) {
    Fp2 passed = first->z;
    while (++first != last) {
      first->x = first->x * passed;
      passed = passed * first->z;
    }
  };
  sweep(points.begin(), points.end());
  sweep(points.rbegin(), points.rend());
}

int root_of(int ell) { return static_cast<int>(std::sqrt(ell)); }

/// Whether Q is a multiple of P, where both have the prime order `ell`. By Thue's lemma, [i]Q is then [j]P or
/// its negative for some i and j from 1 to the square root of ell. Those points go into `multiples`.
bool is_multiple_var(const Point& q, const Point& p, int ell, const Curve<Fp2>& curve,
                     std::vector<Point>& multiples) {
  const int root = root_of(ell);
  if (root == 1) return same_x_var(p, q);
  multiples.clear();
  append_multiples(multiples, p, root, curve);
  append_multiples(multiples, q, root, curve);
  bring_to_one_denominator(multiples);
  const auto middle = multiples.begin() + root;
  return std::find_first_of(multiples.begin(), middle, middle, multiples.end(),
                            [](const Point& a, const Point& b) {
                              return a.x.data()[0] == b.x.data()[0] && a.x.equals_var(b.x);
                            }) != middle;
}

/// Appends the point times all primes but one, for each of them in turn.
void append_prime_parts_var(std::vector<Point>& parts, const Point& p, std::span<const PrimePower> order,
                            const Curve<Fp2>& curve) {
  if (order.size() == 1) return parts.push_back(p);
  const std::array halves{order.first(order.size() / 2), order.subspan(order.size() / 2)};
  for (const int half : {0, 1}) {
    Point multiple = p;
    for (const PrimePower& other : halves.at(1 - half)) multiple = times_var(multiple, other.ell, curve);
    append_prime_parts_var(parts, multiple, halves.at(half), curve);
  }
}

std::optional<std::string> order_defect_var(char name, const Point& part, int ell,
                                            std::span<const PrimePower> order, const Curve<Fp2>& curve) {
  const auto order_text = [&] { return Factored{{order.begin(), order.end()}}.to_string(); };
  if (!is_neutral_var(times_var(part, ell, curve)))
    return fmt::format("the order of {} does not divide {}", name, order_text());
  if (is_neutral_var(part))
    return fmt::format("the order of {} is short of {} by a power of {}", name, order_text(), ell);
  return std::nullopt;
}

std::optional<std::string> parts_defect_var(std::span<const Point> of_p, std::span<const Point> of_q,
                                            std::span<const PrimePower> order, const Curve<Fp2>& curve,
                                            std::vector<Point>& multiples) {
  for (std::size_t i = 0; i < order.size(); ++i) {
    const int ell = order[i].ell;
    if (auto defect = order_defect_var('P', of_p[i], ell, order, curve)) return defect;
    if (auto defect = order_defect_var('Q', of_q[i], ell, order, curve)) return defect;
    if (is_multiple_var(of_q[i], of_p[i], ell, curve, multiples))
      return fmt::format("P and Q are dependent at the prime {}", ell);
    if (ell == 2 && !of_q[i].x.is_zero_var()) return "Q does not lie above (0,0)";
  }
  return std::nullopt;
}

}  // namespace

Curve<Fp2> curve_of(const Basis& basis) {
  return curve_through(basis.xp, basis.xq, basis.xpq, one(basis.xp.field()));
}

Basis multiplied_var(const Basis& basis, std::span<const PrimePower> n, const Curve<Fp2>& curve) {
  const auto times_n = [&](const Fp2& x) { return multiplied_var(point_at(x), n, curve); };
  const auto xs = affine(times_n(basis.xp), times_n(basis.xq), times_n(basis.xpq));
  return {xs[0], xs[1], xs[2]};
}

std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a, const Fp2& b, const Fp2& yp) {
  const Fp2 cross = product_of_ys(basis.xp, basis.xq, basis.xpq, a);
  return {{{basis.xp, yp}, {basis.xq, cross * inverse_var(twice(b * yp))}}};
}

std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a) {
  return lifted_var(basis, a, one(a.field()), square_root_var(y_squared(basis.xp, a)).value());
}

std::optional<OriginMove> move_for_var(const Fp2& xq, std::vector<PrimePower> order,
                                       const Curve<Fp2>& curve) {
  if (order.front().ell != 2) return std::nullopt;
  --order.front().exponent;
  const Point below = multiplied_var(point_at(xq), order, curve);
  if (is_neutral_var(below) || below.x.is_zero_var() || !is_neutral_var(doubled(below, curve)))
    return std::nullopt;
  return OriginMove::from_var(below.x * inverse(below.z));
}

BasisCheck::BasisCheck(const mpz_class& p, std::span<const PrimePower> order, Design design)
    : order_(order.begin(), order.end()),
      surplus_(surplus_of(order, design)),
      on_twist_(is_on_twist(p, Factored{order_}.value())),
      of_order_4_(design == Design::cln16 && order.front().ell == 2) {
  for (std::vector<Point>& parts : parts_) parts.reserve(order.size());
  multiples_.reserve(2 * root_of(std::ranges::max(order, {}, &PrimePower::ell).ell));
}

std::optional<std::string> BasisCheck::side_defect_var(const Basis& basis, const Fp2& a) const {
  if (is_square_var(y_squared(basis.xp, a)) != on_twist_ &&
      is_square_var(y_squared(basis.xq, a)) != on_twist_)
    return std::nullopt;
  return on_twist_ ? "the points lie on the curve, not on its twist"
                   : "the points lie on the twist, not on the curve";
}

std::optional<std::string> BasisCheck::lowered_defect_var(const std::array<Point, 2>& lowered,
                                                          const Curve<Fp2>& curve) {
  for (const int i : {0, 1}) {
    parts_.at(i).clear();
    append_prime_parts_var(parts_.at(i), of_order_4_ ? doubled(lowered.at(i), curve) : lowered.at(i), order_,
                           curve);
  }
  if (!of_order_4_) return parts_defect_var(parts_[0], parts_[1], order_, curve, multiples_);

  for (const int i : {0, 1}) {
    if (auto defect = order_defect_var("PQ"[i], parts_.at(i)[0], 2, order_, curve)) return defect;
  }
  if (!lowered[0].x.equals_var(lowered[0].z)) return "P does not lie above x = 1";
  if (!lowered[1].x.equals_var(-lowered[1].z)) return "Q does not lie above x = -1";
  return std::nullopt;
}

std::optional<std::string> basis_defect_var(const Basis& basis, std::span<const PrimePower> order,
                                            const Curve<Fp2>& curve, Design design) {
  BasisCheck check(curve.c4.field().prime(), order, design);
  if (auto defect = check.side_defect_var(basis, coefficient(curve))) return defect;
  const auto lowered = [&](const Fp2& x) {
    return multiplied_var(point_at(x), check.surplus().powers, curve);
  };
  return check.lowered_defect_var({lowered(basis.xp), lowered(basis.xq)}, curve);
}

Factored surplus_of(std::span<const PrimePower> order, Design design) {
  Factored surplus{{order.begin(), order.end()}};
  for (PrimePower& power : surplus.powers)
    power.exponent -= design == Design::cln16 && power.ell == 2 ? 2 : 1;
  return surplus;
}

std::vector<Point> prime_parts_var(const Point& lowered, std::span<const PrimePower> order,
                                   const Curve<Fp2>& curve) {
  std::vector<Point> parts;
  append_prime_parts_var(parts, lowered, order, curve);
  return parts;
}

std::optional<std::string> pair_defect_var(std::span<const Point> of_p, std::span<const Point> of_q,
                                           std::span<const PrimePower> order, const Curve<Fp2>& curve) {
  std::vector<Point> multiples;
  return parts_defect_var(of_p, of_q, order, curve, multiples);
}

}  // namespace esidh::core
