#include "core/basis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace esidh::core {
namespace {

using Point = XPoint<Fp2>;

Point neutral(const Field& field) { return {one(field), Fp2(field)}; }
bool is_neutral_var(const Point& p) { return p.z.is_zero_var(); }
bool same_x_var(const Point& p, const Point& q) { return (p.x * q.z).equals_var(q.x * p.z); }

/// [n]P for the two points that cannot be the difference in an addition.
std::optional<Point> trivial_multiple_var(const Point& p, bool odd) {
  if (!is_neutral_var(p) && !p.x.is_zero_var()) return std::nullopt;
  return odd ? p : neutral(p.x.field());
}

/// Whether Q is a multiple of P, where both have the prime order `ell`.
bool is_multiple_var(const Point& q, const Point& p, int ell, const Curve<Fp2>& curve) {
  if (same_x_var(p, q)) return true;
  for (int n = 2; n <= ell / 2; ++n) {
    if (same_x_var(multiplied(p, n, curve), q)) return true;
  }
  return false;
}

}  // namespace

Fp2 one(const Field& field) {
  Fp2 element(field);
  std::copy_n(field.one(), field.limbs(), element.data());
  return element;
}

Point point_at(const Fp2& x) { return {x, one(x.field())}; }

Fp2 coefficient(const Curve<Fp2>& curve) { return twice(curve.a_plus + curve.a_minus) * inverse(curve.c4); }

Fp2 y_squared(const Fp2& x, const Fp2& a) { return ((x + a) * x + one(x.field())) * x; }

Curve<Fp2> curve_of(const Basis& basis) {
  return curve_through(basis.xp, basis.xq, basis.xpq, one(basis.xp.field()));
}

bool is_singular_var(const Curve<Fp2>& curve) {
  return curve.a_plus.is_zero_var() || curve.a_minus.is_zero_var();
}

Point multiplied_var(const Point& p, const mpz_class& n, const Curve<Fp2>& curve) {
  if (const auto trivial = trivial_multiple_var(p, n % 2 == 1)) return *trivial;
  Point low = neutral(p.x.field());
  Point high = p;
  for (int bit = bit_length(n) - 1; bit >= 0; --bit) {
    const bool set = mpz_tstbit(n.get_mpz_t(), bit) != 0;
    Point& kept = set ? high : low;
    (set ? low : high) = added(high, low, p);
    kept = doubled(kept, curve);
  }
  return low;
}

Point multiplied_var(Point p, std::span<const PrimePower> n, const Curve<Fp2>& curve) {
  for (const auto& [ell, exponent] : n) {
    for (int i = 0; i < exponent; ++i) {
      const auto trivial = trivial_multiple_var(p, ell % 2 == 1);
      p = trivial ? *trivial : multiplied(p, ell, curve);
    }
  }
  return p;
}

Basis multiplied_var(const Basis& basis, std::span<const PrimePower> n, const Curve<Fp2>& curve) {
  const auto times_n = [&](const Fp2& x) { return multiplied_var(point_at(x), n, curve); };
  const auto xs = affine(times_n(basis.xp), times_n(basis.xq), times_n(basis.xpq));
  return {xs[0], xs[1], xs[2]};
}

std::optional<Fp2> torsion_x_var(const Fp2& x, const mpz_class& order, const Curve<Fp2>& curve) {
  if (!is_square_var(y_squared(x, coefficient(curve)))) return std::nullopt;
  const Point multiple = multiplied_var(point_at(x), (x.field().prime() + 1) / order, curve);
  if (is_neutral_var(multiple)) return std::nullopt;
  return multiple.x * inverse(multiple.z);
}

std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a, const Fp2& b, const Fp2& yp) {
  // The chord of P and -Q has b (yP + yQ)^2 = (x(P - Q) + a + xP + xQ)(xP - xQ)^2.
  const Fp2 cross = (basis.xpq + a + basis.xp + basis.xq) * square(basis.xp - basis.xq) -
                    y_squared(basis.xp, a) - y_squared(basis.xq, a);
  return {{{basis.xp, yp}, {basis.xq, cross * inverse(twice(b * yp))}}};
}

std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a) {
  return lifted_var(basis, a, one(a.field()), square_root_var(y_squared(basis.xp, a)).value());
}

std::vector<Fp2> test_points_var(const Fp2& a) {
  // On any other curve, p + 1 kills at most about 4 in p of the points.
  const Field& field = a.field();
  const Fp2 i = complex(Fp(field), real(one(field)));
  const int wanted = 64 / std::max(bit_length(field.prime()) - 4, 1) + 1;
  // The points depend on the curve, so that no curve can be made to suit them.
  std::vector<Fp2> points;
  Fp2 x = square(a);
  for (int tried = 1; std::ssize(points) < wanted; ++tried) {
    x = x + i;
    if (tried % field.prime() == 0) x = x + one(field);  // A toy field has run out of this column.
    if (is_square_var(y_squared(x, a))) points.push_back(x);
  }
  return points;
}

bool is_supersingular_var(const Curve<Fp2>& curve) {
  const Factored order = factor_small(curve.c4.field().prime() + 1, 5);
  return std::ranges::all_of(test_points_var(coefficient(curve)), [&](const Fp2& x) {
    return is_neutral_var(
        multiplied_var(multiplied_var(point_at(x), order.cofactor, curve), order.powers, curve));
  });
}

std::optional<std::string> basis_defect_var(const Basis& basis, std::span<const PrimePower> order,
                                            const Curve<Fp2>& curve, Design design) {
  if (auto defect = twist_defect_var(basis, coefficient(curve))) return defect;
  const Factored surplus = surplus_of(order, design);
  const auto lowered = [&](const Fp2& x) { return multiplied_var(point_at(x), surplus.powers, curve); };
  return lowered_defect_var({lowered(basis.xp), lowered(basis.xq)}, order, curve, design);
}

Factored surplus_of(std::span<const PrimePower> order, Design design) {
  // What is left has each prime once, or the order 4 that CLN16's convention is about.
  Factored surplus{{order.begin(), order.end()}};
  for (PrimePower& power : surplus.powers)
    power.exponent -= design == Design::cln16 && power.ell == 2 ? 2 : 1;
  return surplus;
}

std::optional<std::string> twist_defect_var(const Basis& basis, const Fp2& a) {
  if (is_square_var(y_squared(basis.xp, a)) && is_square_var(y_squared(basis.xq, a))) return std::nullopt;
  return "the points lie on the twist, not on the curve";
}

std::optional<std::string> lowered_defect_var(const std::array<Point, 2>& multiples,
                                              std::span<const PrimePower> order, const Curve<Fp2>& curve,
                                              Design design) {
  const bool of_order_4 = design == Design::cln16 && order.front().ell == 2;
  const Point p = of_order_4 ? doubled(multiples[0], curve) : multiples[0];
  const Point q = of_order_4 ? doubled(multiples[1], curve) : multiples[1];
  const auto order_text = [&] { return Factored{{order.begin(), order.end()}}.to_string(); };
  for (const PrimePower& power : order) {
    const int ell = power.ell;
    mpz_class others = 1;
    for (const PrimePower& other : order) others *= other.ell == ell ? 1 : other.ell;
    const Point p_part = multiplied_var(p, others, curve);
    const Point q_part = multiplied_var(q, others, curve);
    for (const auto& [name, part] : {std::pair{'P', p_part}, std::pair{'Q', q_part}}) {
      if (!is_neutral_var(multiplied_var(part, ell, curve))) {
        return fmt::format("the order of {} does not divide {}", name, order_text());
      }
      if (is_neutral_var(part)) {
        return fmt::format("the order of {} is short of {} by a power of {}", name, order_text(), ell);
      }
    }
    if (of_order_4) {
      if (!multiples[0].x.equals_var(multiples[0].z)) return "P does not lie above x = 1";
      if (!multiples[1].x.equals_var(-multiples[1].z)) return "Q does not lie above x = -1";
      continue;
    }
    if (is_multiple_var(q_part, p_part, ell, curve))
      return fmt::format("P and Q are dependent at the prime {}", ell);
    if (ell == 2 && !q_part.x.is_zero_var()) return "Q does not lie above (0,0)";
  }
  return std::nullopt;
}

}  // namespace esidh::core
