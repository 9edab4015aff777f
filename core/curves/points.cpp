#include "core/curves/points.hpp"

#include <algorithm>

#include "core/field/scattered.hpp"

namespace esidh::core {
namespace {

using Point = XPoint<Fp2>;

Point neutral(const Field& field) { return {one(field), Fp2(field)}; }
/// [n]P for the two points that cannot be the difference in an addition.
std::optional<Point> trivial_multiple_var(const Point& p, bool odd) {
  if (!is_neutral_var(p) && !p.x.is_zero_var()) return std::nullopt;
  return odd ? p : neutral(p.x.field());
}

}  // namespace

Point point_at(const Fp2& x) { return {x, one(x.field())}; }

std::vector<std::optional<Fp2>> quotients_var(std::span<const Point> fractions) {
  std::vector<Fp2> inverses;
  inverses.reserve(fractions.size());
  for (const Point& each : fractions) {
    if (!each.z.shows_zero()) inverses.push_back(each.z);
  }
  if (!inverses.empty()) invert_all(inverses);
  std::vector<std::optional<Fp2>> quotients;
  quotients.reserve(fractions.size());
  for (auto next = inverses.begin(); const Point& each : fractions)
    each.z.shows_zero() ? quotients.emplace_back() : quotients.emplace_back(each.x * *next++);
  return quotients;
}

Fp2 coefficient(const Curve<Fp2>& curve) { return twice(curve.a_plus + curve.a_minus) * inverse(curve.c4); }

Fp2 y_squared(const Fp2& x, const Fp2& a) { return ((x + a) * x + one(x.field())) * x; }

/// The chord of P and -Q has b (yP + yQ)^2 = (x(P - Q) + a + xP + xQ)(xP - xQ)^2.
Fp2 product_of_ys(const Fp2& xp, const Fp2& xq, const Fp2& xpq, const Fp2& a) {
  return (xpq + a + xp + xq) * square(xp - xq) - y_squared(xp, a) - y_squared(xq, a);
}

bool is_singular_var(const Curve<Fp2>& curve) {
  return curve.a_plus.is_zero_var() || curve.a_minus.is_zero_var();
}

std::optional<Fp2> order_two_x_var(const Fp2& a) {
  const Fp2 two = twice(one(a.field()));
  const auto root = square_root_var(square(a) - twice(two));
  if (!root) return std::nullopt;
  return (*root - a) * inverse_var(two);
}

Point multiplied_var(const Point& p, const mpz_class& n, const Curve<Fp2>& curve) {
  if (const auto trivial = trivial_multiple_var(p, mpz_tstbit(n.get_mpz_t(), 0) != 0)) return *trivial;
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

std::optional<Fp2> torsion_x_var(const Fp2& x, const mpz_class& order, const Curve<Fp2>& curve) {
  const mpz_class& p = x.field().prime();
  const bool on_twist = is_on_twist(p, order);
  if (is_square_var(y_squared(x, coefficient(curve))) == on_twist) return std::nullopt;
  const Point multiple = multiplied_var(point_at(x), (on_twist ? mpz_class(p - 1) : p + 1) / order, curve);
  if (is_neutral_var(multiple)) return std::nullopt;
  return multiple.x * inverse(multiple.z);
}

int test_point_count(const mpz_class& p) {
  // On any other curve, p + 1 kills at most about 4 in p of the points.
  return 64 / std::max(bit_length(p) - 4, 1) + 1;
}

void fill_test_points_var(std::span<Point> points, const Fp2& a) {
  // If x were fixed, or a polynomial in a, one could solve for a curve on which its point has a small order.
  Scattered candidates(a);
  for (Point& point : points) {
    do point = point_at(candidates.next_var());
    while (!is_square_var(y_squared(point.x, a)));
  }
}

bool is_supersingular_var(const Curve<Fp2>& curve) {
  const Factored order = factor_small(curve.c4.field().prime() + 1, 5);
  std::vector<Point> points(test_point_count(curve.c4.field().prime()));
  fill_test_points_var(points, coefficient(curve));
  return std::ranges::all_of(points, [&](const Point& point) {
    return is_neutral_var(multiplied_var(multiplied_var(point, order.cofactor, curve), order.powers, curve));
  });
}

}  // namespace esidh::core
