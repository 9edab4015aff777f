#include "core/curves/group_law.hpp"

#include "core/curves/points.hpp"

namespace esidh::core {

GroupLaw::Affine GroupLaw::along(const Fp2& slope, const Affine& p, const Affine& q) const {
  const Fp2 x = b * square(slope) - a2 - p.x - q.x;
  return {x, slope * (p.x - x) - p.y};
}

std::optional<XPoint<Fp2>> GroupLaw::slope_var(const Point& p, const Point& q) const {
  if (!p || !q) return std::nullopt;
  if (const Fp2 run = q->x - p->x; !run.shows_zero()) return XPoint<Fp2>{q->y - p->y, run};
  if ((p->y + q->y).shows_zero()) return std::nullopt;
  return XPoint<Fp2>{(twice(p->x + a2) + p->x) * p->x + a4, twice(b * p->y)};
}

GroupLaw::Point GroupLaw::sum_var(const Point& p, const Point& q) const {
  if (!p || !q) return p ? p : q;
  const auto slope = slope_var(p, q);
  return slope ? Point(along(slope->x * inverse_var(slope->z), *p, *q)) : std::nullopt;
}

std::vector<GroupLaw::Point> GroupLaw::sums_var(std::span<const Point> ps, std::span<const Point> qs) const {
  std::vector<XPoint<Fp2>> slopes;
  slopes.reserve(ps.size());
  for (std::size_t i = 0; i < ps.size(); ++i)
    slopes.push_back(slope_var(ps[i], qs[i]).value_or(XPoint<Fp2>{b, Fp2(b.field())}));
  std::vector<Point> sums(ps.size());
  for (std::size_t i = 0; const std::optional<Fp2>& slope : quotients_var(slopes)) {
    const Point& p = ps[i];
    const Point& q = qs[i];
    if (slope) sums[i] = along(*slope, p.value(), q.value());
    if (!p || !q) sums[i] = p ? p : q;
    ++i;
  }
  return sums;
}

GroupLaw::Point GroupLaw::multiple_var(const Point& p, const mpz_class& n) const {
  if (p && n < 0) return multiple_var(negated(*p), -n);
  Point result;
  for (int bit = p ? bit_length(n) - 1 : -1; bit >= 0; --bit) {
    result = sum_var(result, result);
    if (mpz_tstbit(n.get_mpz_t(), bit) != 0) result = sum_var(result, p);
  }
  return result;
}

XPoint<Fp2> GroupLaw::difference_var(const Affine& p, const Affine& q) const {
  const Fp2 z = square(p.x - q.x);
  if (!z.is_zero_var()) return {b * square(p.y + q.y) - (a2 + p.x + q.x) * z, z};
  const Point difference = sum_var(p, negated(q));
  return difference ? point_at(difference->x) : XPoint<Fp2>{one(b.field()), z};
}

}  // namespace esidh::core
