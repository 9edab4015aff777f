#include "core/torsion/complete_pairings.hpp"

#include <stdexcept>
#include <utility>

namespace esidh::core {
namespace {

bool is_special_var(const GroupLaw::Point& p) { return !p || p->x.is_zero_var(); }

/// The first of R, R - P and R + P that is neutral or (0, 0), if any is.
std::optional<XPoint<Fp2>> special_neighbour_var(const GroupLaw& law, const GroupLaw::Affine& p,
                                                 const GroupLaw::Point& r) {
  if (!r) return XPoint<Fp2>{law.b, Fp2(law.b.field())};
  for (const XPoint<Fp2>& each :
       {point_at(r->x), law.difference_var(*r, p), law.difference_var(*r, GroupLaw::negated(p))}) {
    if (is_special_var(each)) return each;
  }
  return std::nullopt;
}

/// Two points whose difference is R, and that a ladder from P can take.
std::array<GroupLaw::Affine, 2> split_var(const GroupLaw& law, const GroupLaw::Affine& p,
                                          const GroupLaw::Affine& r) {
  // At most 12 points are unfit, and every curve has 36 or more.
  const Field& field = law.b.field();
  for (mpz_class k = 0; k < field.prime() * field.prime(); ++k) {
    const Fp2 x = fp2_var(field, {k % field.prime(), k / field.prime()});
    const std::optional<Fp2> y = square_root_var(y_squared(x, law.a2));
    if (!y) continue;
    const GroupLaw::Affine shift{x, *y};
    const GroupLaw::Point shifted = law.sum_var(r, shift);
    if (!special_neighbour_var(law, p, shift) && !special_neighbour_var(law, p, shifted))
      return {*shifted, shift};
  }
  throw std::logic_error("the curve has too few points");
}

}  // namespace

CompletePairings::CompletePairings(const UnitCircle& circle, std::vector<PrimePower> order,
                                   const CubicalPrograms& programs)
    : circle_(circle), order_{std::move(order)}, n_(order_.value()), ladders_(circle, n_, programs) {}

bool CompletePairings::kills_var(const Point& p, const Curve<Fp2>& curve) const {
  return !p || is_neutral_var(multiplied_var(point_at(p->x), order_.powers, curve));
}

Fp2 CompletePairings::unsquared_var(const Fp2& value) const {
  return n_ % 2 == 0 ? value : circle_.raised_var(value, {{}, (n_ + 1) / 2});
}

/// For an odd N, half of the exponent gives a root of the pairing's square. Its N-th power is the value's
/// quadratic character, so that sign makes it the root of odd order.
Fp2 CompletePairings::reduced_var(Fp2 value) const {
  if (n_ % 2 == 0) return ladders_.reduced_var(value);
  const bool is_square = is_square_var(value);
  UnitCircle::onto_var({&value, 1});
  const Fp2 root = circle_.raised_var(value, cofactor_of(circle_.field().prime(), 2 * n_));
  return is_square ? root : -root;
}

std::optional<Fp2> CompletePairings::weil_var(const Fp2& a, const Point& p, const Point& q) const {
  const Fp2 unit = one(a.field());
  const GroupLaw law{unit, a, unit};
  const StartCurve start(curve_with(a, unit));
  // The pairing is alternating, so one with a special neighbour is that with the neighbour. It is then 1 or
  // -1, and the two points may change places.
  const auto& [first, second] = is_special_var(p) ? std::tie(q, p) : std::tie(p, q);
  if (!first) return kills_var(second, start.curve) ? std::optional(unit) : std::nullopt;
  if (const auto neighbour = special_neighbour_var(law, *first, second)) {
    if (!kills_var(p, start.curve) || !kills_var(q, start.curve)) return std::nullopt;
    const bool is_trivial =
        is_neutral_var(*neighbour) || is_special_var(multiplied_var(point_at(first->x), n_ / 2, start.curve));
    return is_trivial ? unit : -unit;
  }

  const auto walks = ladders_.walks_var(std::array{p->x, q->x}, start);
  if (!ladders_.has_ended_var(walks[0], start) || !ladders_.has_ended_var(walks[1], start))
    return std::nullopt;
  const auto both = ladders_.fractions_var(law, {{walks[0], *p, *q}, {walks[1], *q, *p}});
  return unsquared_var(quotient(both[0], both[1]));
}

std::optional<std::array<Fp2, 3>> CompletePairings::weil_of_three_var(const Fp2& a, const Point& p,
                                                                      const Point& q, const Point& r) const {
  const Fp2 unit = one(a.field());
  const GroupLaw law{unit, a, unit};
  const std::array points{p, q, r};
  constexpr std::array<std::array<int, 2>, 3> pairs{{{0, 1}, {2, 1}, {0, 2}}};
  const auto is_usual = [&](const std::array<int, 2>& pair) {
    const Point& first = points.at(pair[0]);
    return !is_special_var(first) && !special_neighbour_var(law, *first, points.at(pair[1]));
  };
  std::array<Fp2, 3> values;
  if (!std::ranges::all_of(pairs, is_usual)) {
    for (auto* value = values.begin(); const auto& [first, second] : pairs) {
      const std::optional<Fp2> alone = weil_var(a, points.at(first), points.at(second));
      if (!alone) return std::nullopt;
      *value++ = n_ % 2 == 0 ? *alone : square(*alone);
    }
    return values;
  }

  const StartCurve start(curve_with(a, unit));
  const std::array affine{p.value(), q.value(), r.value()};
  const auto walks = ladders_.walks_var(std::array{affine[0].x, affine[1].x, affine[2].x}, start);
  if (!std::ranges::all_of(walks, [&](const auto& walk) { return ladders_.has_ended_var(walk, start); }))
    return std::nullopt;
  std::vector<TatePairing::Ladder> ladders;
  for (const auto& [first, second] : pairs) {
    ladders.push_back({walks[first], affine.at(first), affine.at(second)});
    ladders.push_back({walks[second], affine.at(second), affine.at(first)});
  }
  const auto fractions = ladders_.fractions_var(law, ladders);
  for (std::size_t i = 0; i < values.size(); ++i)
    values.at(i) = quotient(fractions[2 * i], fractions[2 * i + 1]);
  return values;
}

std::optional<Fp2> CompletePairings::tate_var(const Fp2& a, const Point& p, const Point& r) const {
  const Fp2 unit = one(a.field());
  const GroupLaw law{unit, a, unit};
  const StartCurve start(curve_with(a, unit));
  if (is_special_var(p) || !r) {
    if (!kills_var(p, start.curve)) return std::nullopt;
    // The Miller function of (0, 0) is x^(N/2).
    return !p || !r || is_square_var(r->x) ? unit : -unit;
  }

  const TatePairing::Walk walk = std::move(ladders_.walks_var({&p->x, 1}, start)[0]);
  if (!ladders_.has_ended_var(walk, start)) return std::nullopt;
  if (!special_neighbour_var(law, *p, r)) return reduced_var(ladders_.ladders_var(law, {{walk, *p, *r}})[0]);
  const auto [shifted, shift] = split_var(law, *p, *r);
  const std::vector<Fp2> values = ladders_.ladders_var(law, {{walk, *p, shifted}, {walk, *p, shift}});
  return reduced_var(values[0] * conjugate(values[1]));
}

}  // namespace esidh::core
