#include "core/points/point_group.hpp"

namespace esidh::core {

/// The neutral element and (0, 0) cannot be a ladder's difference. So another x stands in for them, and their
/// multiples follow from the scalar's last bit.
std::vector<std::array<XPoint<Fp2>, 2>> PointGroup::neighbours_var(
    Scalars ks, std::span<const std::optional<Fp2>> xs) const {
  const Fp2& unit = law_.a4;
  const Fp2 zero(unit.field());
  const auto is_special = [](const std::optional<Fp2>& x) { return !x || x->shows_zero(); };
  std::vector<Fp2> usual;
  usual.reserve(xs.size());
  for (const std::optional<Fp2>& x : xs) usual.push_back(is_special(x) ? unit : x.value());
  auto pairs = ladders_.multiples(law_.a2, usual, ks);
  for (std::size_t i = 0; i < xs.size(); ++i) {
    if (!is_special(xs[i])) continue;
    const Limb is_odd = mask_of(ks[i].empty() ? 0 : ks[i][0] & 1U);
    const auto origin_if = [&](Limb mask) {
      return XPoint<Fp2>{selected(mask, zero, unit), selected(mask, unit, zero)};
    };
    pairs[i] = {origin_if(xs[i] ? is_odd : 0), origin_if(xs[i] ? ~is_odd : 0)};
  }
  return pairs;
}

std::vector<XPoint<Fp2>> PointGroup::multiples_x_var(Scalars ks,
                                                     std::span<const std::optional<Fp2>> xs) const {
  std::vector<XPoint<Fp2>> multiples;
  multiples.reserve(xs.size());
  for (const auto& [multiple, next] : neighbours_var(ks, xs)) multiples.push_back(multiple);
  return multiples;
}

/// The y of [k]P follows from its x, the x of [k + 1]P, and P. That is Okeya and Sakurai's recovery.
PointGroup::Points PointGroup::multiples_var(Scalars ks, std::span<const Point> ps) const {
  std::vector<std::optional<Fp2>> xs;
  xs.reserve(ps.size());
  for (const Point& p : ps) p ? xs.emplace_back(p->x) : xs.emplace_back();
  std::vector<XPoint<Fp2>> fractions;
  fractions.reserve(3 * ps.size());
  for (auto p = ps.begin(); const auto& [multiple, next] : neighbours_var(ks, xs)) {
    fractions.insert(fractions.end(), {multiple, next, {law_.a4, *p ? -twice(law_.b * (*p)->y) : law_.a4}});
    ++p;
  }
  const auto quotients = quotients_var(fractions);
  Points multiples(ps.size());
  for (std::size_t i = 0; i < ps.size(); ++i) {
    const std::optional<Fp2>& x = quotients[3 * i];
    const std::optional<Fp2>& next = quotients[3 * i + 1];
    if (!x) continue;
    // If P has the order 2, one of the two is neutral. So the third quotient is there wherever it is needed.
    const GroupLaw::Affine& p = ps[i].value();
    multiples[i] =
        next ? GroupLaw::Affine{*x, product_of_ys(p.x, *x, *next, law_.a2) * quotients[3 * i + 2].value()}
             : GroupLaw::negated(p);
  }
  return multiples;
}

PointGroup::Points PointGroup::combinations_var(Scalars scalars, std::span<const Point> points) const {
  const Points terms = multiples_var(scalars, points);
  return law_.sums_var(std::span(terms).first(terms.size() / 2), std::span(terms).last(terms.size() / 2));
}

/// x(P - Q) and x(P + Q) are the roots of this quadratic form.
bool PointGroup::is_triple_var(const Ladders::Triple& triple) const {
  const auto& [p, q, third] = triple;
  const Fp2 xx = p.x * q.x;
  const Fp2 zz = p.z * q.z;
  const Fp2 xz = p.x * q.z;
  const Fp2 zx = p.z * q.x;
  const Fp2 middle = twice((xx + zz) * (xz + zx) + twice(law_.a2 * xx * zz));
  return (square(third.x * (xz - zx)) - middle * third.x * third.z + square(third.z * (xx - zz)))
      .shows_zero();
}

/// This is the slow way for a ladder that met a special difference: with whole points, on the curve or twist
/// that they lie on.
XPoint<Fp2> PointGroup::lifted_ladder_var(const Ladders::Triple& triple, ScalarBytes m) const {
  const Fp2& a = law_.a2;
  Fp2 b = law_.a4;
  for (const XPoint<Fp2>& each : triple) {
    if (!is_neutral_var(each) && !y_squared(each.x, a).is_zero_var()) b = y_squared(each.x, a);
  }
  const PointGroup lifted(ladders_, a, b);
  const auto lift = [&](const XPoint<Fp2>& each) {
    return is_neutral_var(each) ? Point()
                                : Point({each.x, square_root(y_squared(each.x, a) * inverse_var(b))});
  };
  const Point p = lift(triple[0]);
  Point q = lift(triple[1]);
  if (p && q) {
    const XPoint<Fp2> difference = lifted.law_.difference_var(*p, *q);
    if (!(difference.x * triple[2].z).equals_var(difference.z * triple[2].x)) q = GroupLaw::negated(*q);
  }
  const Point sum = lifted.law_.sums_var({&p, 1}, lifted.multiples_var({&m, 1}, {&q, 1}))[0];
  return sum ? point_at(sum->x) : XPoint<Fp2>{law_.a4, Fp2(a.field())};
}

std::vector<XPoint<Fp2>> PointGroup::ladders_var(std::span<const Ladders::Triple> triples, Scalars ms) const {
  std::vector<XPoint<Fp2>> sums = ladders_.sums(law_.a2, triples, ms);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].z.shows_zero() && sums[i].x.shows_zero()) sums[i] = lifted_ladder_var(triples[i], ms[i]);
  }
  return sums;
}

}  // namespace esidh::core
