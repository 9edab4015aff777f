#include "core/torsion/basis.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace esidh::core {
namespace {

using Point = XPoint<Fp2>;

bool same_x_var(const Point& p, const Point& q) { return (p.x * q.z).equals_var(q.x * p.z); }

/// The x of [1]P to [count]P, as integers, where P has an odd prime order above `count`.
std::set<std::vector<Limb>> multiples_var(const Point& p, int count, const Curve<Fp2>& curve) {
  std::vector<Fp2> xs;
  std::vector<Fp2> zs;
  for (Point before = p, now = p; std::ssize(xs) < count;) {
    xs.push_back(now.x);
    zs.push_back(now.z);
    before = std::exchange(now, xs.size() == 1 ? doubled(p, curve) : added(now, p, before));
  }
  invert_all(zs);
  std::set<std::vector<Limb>> all;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const Fp2 x = xs[i] * zs[i];
    all.emplace(x.data(), x.data() + x.field().fp2_limbs());
  }
  return all;
}

/// Whether Q is a multiple of P, where both have the prime order `ell`. By Thue's lemma, [i]Q is then [j]P or
/// its negative for some i and j from 1 to the square root of ell.
bool is_multiple_var(const Point& q, const Point& p, int ell, const Curve<Fp2>& curve) {
  const auto root = static_cast<int>(std::sqrt(ell));
  if (root == 1) return same_x_var(p, q);
  const auto of_p = multiples_var(p, root, curve);
  return std::ranges::any_of(multiples_var(q, root, curve), [&](const auto& x) { return of_p.contains(x); });
}

/// Appends the point times all primes but one, for each of them in turn.
void append_prime_parts_var(std::vector<Point>& parts, const Point& p, std::span<const PrimePower> order,
                            const Curve<Fp2>& curve) {
  if (order.size() == 1) return parts.push_back(p);
  const std::array halves{order.first(order.size() / 2), order.subspan(order.size() / 2)};
  for (const int half : {0, 1}) {
    mpz_class others = 1;
    for (const PrimePower& other : halves.at(1 - half)) others *= other.ell;
    append_prime_parts_var(parts, multiplied_var(p, others, curve), halves.at(half), curve);
  }
}

/// What is left of the order by this has each prime once, or the order 4 that CLN16's convention is about.
Factored surplus_of(std::span<const PrimePower> order, Design design) {
  Factored surplus{{order.begin(), order.end()}};
  for (PrimePower& power : surplus.powers)
    power.exponent -= design == Design::cln16 && power.ell == 2 ? 2 : 1;
  return surplus;
}

std::optional<std::string> order_defect_var(char name, const Point& part, int ell,
                                            std::span<const PrimePower> order, const Curve<Fp2>& curve) {
  const auto order_text = [&] { return Factored{{order.begin(), order.end()}}.to_string(); };
  if (!is_neutral_var(multiplied_var(part, ell, curve)))
    return fmt::format("the order of {} does not divide {}", name, order_text());
  if (is_neutral_var(part))
    return fmt::format("the order of {} is short of {} by a power of {}", name, order_text(), ell);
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
  // The chord of P and -Q has b (yP + yQ)^2 = (x(P - Q) + a + xP + xQ)(xP - xQ)^2.
  const Fp2 cross = (basis.xpq + a + basis.xp + basis.xq) * square(basis.xp - basis.xq) -
                    y_squared(basis.xp, a) - y_squared(basis.xq, a);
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

std::optional<std::string> basis_defect_var(const Basis& basis, std::span<const PrimePower> order,
                                            const Curve<Fp2>& curve, Design design, const Lowering& lower) {
  const Fp2 a = coefficient(curve);
  const Factored surplus = surplus_of(order, design);
  const bool on_twist = is_on_twist(a.field().prime(), Factored{{order.begin(), order.end()}}.value());
  if (is_square_var(y_squared(basis.xp, a)) == on_twist || is_square_var(y_squared(basis.xq, a)) == on_twist)
    return on_twist ? "the points lie on the curve, not on its twist"
                    : "the points lie on the twist, not on the curve";

  std::array points{point_at(basis.xp), point_at(basis.xq)};
  if (lower) {
    lower(points, surplus);
  } else {
    for (Point& point : points) point = multiplied_var(point, surplus.powers, curve);
  }
  return lowered_defect_var(points, order, curve, design);
}

std::optional<std::string> lowered_defect_var(const std::array<Point, 2>& multiples,
                                              std::span<const PrimePower> order, const Curve<Fp2>& curve,
                                              Design design) {
  const bool of_order_4 = design == Design::cln16 && order.front().ell == 2;
  std::array<std::vector<Point>, 2> parts;
  for (const int i : {0, 1})
    append_prime_parts_var(parts.at(i), of_order_4 ? doubled(multiples.at(i), curve) : multiples.at(i), order,
                           curve);
  if (!of_order_4) return pair_defect_var(parts[0], parts[1], order, curve);

  for (const int i : {0, 1}) {
    if (auto defect = order_defect_var("PQ"[i], parts.at(i)[0], 2, order, curve)) return defect;
  }
  if (!multiples[0].x.equals_var(multiples[0].z)) return "P does not lie above x = 1";
  if (!multiples[1].x.equals_var(-multiples[1].z)) return "Q does not lie above x = -1";
  return std::nullopt;
}

std::vector<Point> prime_parts_var(const Fp2& x, std::span<const PrimePower> order, const Curve<Fp2>& curve) {
  std::vector<Point> parts;
  append_prime_parts_var(parts, multiplied_var(point_at(x), surplus_of(order, Design::sike).powers, curve),
                         order, curve);
  return parts;
}

std::optional<std::string> pair_defect_var(std::span<const Point> of_p, std::span<const Point> of_q,
                                           std::span<const PrimePower> order, const Curve<Fp2>& curve) {
  for (std::size_t i = 0; i < order.size(); ++i) {
    const int ell = order[i].ell;
    if (auto defect = order_defect_var('P', of_p[i], ell, order, curve)) return defect;
    if (auto defect = order_defect_var('Q', of_q[i], ell, order, curve)) return defect;
    if (is_multiple_var(of_q[i], of_p[i], ell, curve))
      return fmt::format("P and Q are dependent at the prime {}", ell);
    if (ell == 2 && !of_q[i].x.is_zero_var()) return "Q does not lie above (0,0)";
  }
  return std::nullopt;
}

}  // namespace esidh::core
