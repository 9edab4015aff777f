#include "esidh/compression/decompressor.hpp"

#include "esidh/compression/compressor.hpp"
#include "parallel/loop.hpp"
#include "support/errors.hpp"

namespace esidh::detail {
namespace {

using core::Fp2;

/// The residues nearest to 0.
std::array<Coordinates, 2> lowest_digits(const std::array<Coordinates, 2>& points, const mpz_class& modulus) {
  const auto small = [&](const mpz_class& n) -> mpz_class {
    const mpz_class shift = (modulus - 1) / 2;
    return core::residue(n + shift, modulus) - shift;
  };
  return {{{small(points[0].u), small(points[0].v)}, {small(points[1].u), small(points[1].v)}}};
}

}  // namespace

Decompressor::Decompressor(const core::ParameterSet& set, Role owner, const CompressedLayout& layout,
                           const core::Elligator& elligator, const core::Multiplier& multiplier)
    : owner_(owner),
      order_{set.degree(protocol::party_of(protocol::peer_of(owner)))},
      dependent_(set.description().design == core::Design::cln16 && owner == Role::bob),
      unused_(core::cofactor_of(
          set.prime(), order_.value() * core::Factored{set.degree(protocol::party_of(owner))}.value())),
      layout_(layout),
      elligator_(elligator),
      multiplier_(multiplier) {
  for (const core::PrimePower& power : order_.powers) radical_ *= power.ell;
}

core::Candidates Decompressor::candidates_var(const CompressedKey& key) const {
  const core::Field& field = elligator_.field();
  const Fp2 a = fp2_var(field, key.a);
  if (is_singular_var(curve_with(a, one(field)))) refuse_key(owner_, "it is degenerate, on a singular curve");
  return {elligator_, a, radical_ == 2};
}

/// Joins the coordinates at each prime by the Chinese remainder theorem.
Decompressor::Points Decompressor::joined(const CompressedKey& key) const {
  Points all{};
  for (std::size_t i = 0; i < order_.powers.size(); ++i) {
    const auto& [p, q] = key.points[i];
    const int ell = order_.powers[i].ell;
    if (p.u % ell == 0 && p.v % ell == 0)
      refuse_key(owner_, fmt::format("the order of P is short by a power of {}", ell));
    if (!dependent_ && (p.u * q.v - p.v * q.u) % ell == 0)
      refuse_key(owner_, fmt::format("P and Q are dependent at the prime {}", ell));
    const mpz_class others = order_.value() / order_.powers[i].value();
    const mpz_class weight = others * core::inverse_modulo(others, order_.powers[i].value());
    for (const int point : {0, 1}) {
      all.at(point).u += weight * key.points[i].at(point).u;
      all.at(point).v += weight * key.points[i].at(point).v;
    }
  }
  return all;
}

/// This is a descent: the candidates generate E/NE exactly if their multiples of squarefree order are a
/// basis.
int Decompressor::find_basis_var(core::Candidates& candidates, parallel::Team& team) const {
  if (radical_ == 2) return 0;
  const Fp2& a = candidates.law().a2;
  const core::StartCurve start(curve_with(a, one(a.field())));
  const core::Factored cofactor = core::cofactor_of(a.field().prime(), radical_);
  core::BasisCheck check(a.field().prime(), order_.powers, core::Design::sike);
  std::vector<core::XPoint<Fp2>> lowest;
  for (int number = 0; number < max_candidate_pairs; ++number) {
    const auto [first, second] = candidate_pair(number);
    if (const std::size_t known = lowest.size(); second >= static_cast<int>(known)) {
      while (std::ssize(lowest) <= second || (lowest.size() % 2 == 1 && team.wanted() > 1))
        lowest.push_back(point_at(candidates.x_var(static_cast<int>(lowest.size()))));
      parallel::for_each_index(team, lowest.size() - known, [&](std::size_t job, int /*thread*/) {
        core::XPoint<Fp2>& point = lowest[known + job];
        point = multiplier_.times_var(point, cofactor, start);
        if (!multiplied_var(point, radical_, start.curve).z.is_zero_var()) refuse_ordinary_curve(owner_);
      });
    }
    if (!check.lowered_defect_var({lowest[first], lowest[second]}, start.curve)) return number;
  }
  throw core::SearchFailed();
}

PublicKey Decompressor::combined_var(core::Candidates& candidates, int pair, const Points& small,
                                     const core::Factored& times) const {
  const core::GroupLaw& law = candidates.law();
  const std::array<int, 2> numbers = candidate_pair(pair);
  const auto point = [&](const Coordinates& at) {
    const auto sum = law.sum_var(law.multiple_var(candidates.point_var(numbers[0]), at.u),
                                 law.multiple_var(candidates.point_var(numbers[1]), at.v));
    if (!sum) refuse_key(owner_, "its hint names points that are no basis");
    return *sum;
  };
  const core::GroupLaw::Affine p = point(small[0]);
  const core::GroupLaw::Affine q = point(small[1]);
  std::array points{point_at(p.x), point_at(q.x), law.difference_var(p, q)};
  if (times.value() != 1) {
    const core::StartCurve start(curve_with(law.a2, law.a4));
    multiplier_.multiply_var(points, times, start);
  }
  const auto xs = affine(points[0], points[1], points[2]);
  return {owner_, {xs[0], xs[1], xs[2]}};
}

Decompressor::Unpacked Decompressor::unpack_var(const CompressedKey& key, parallel::Team& team) const {
  const Points points = joined(key);
  core::Candidates candidates = candidates_var(key);
  const int pair = key.hint < layout_.hints() - 1 ? key.hint : find_basis_var(candidates, team);

  // In a basis (U', V') with the lowest digits of (P, Q), every kernel has a unit for its coordinate on U',
  // so no secret decides which one to divide by. CLN16's secrets are even, and any V' beside P will do.
  Points basis = lowest_digits(points, radical_);
  if (dependent_) basis[1] = basis[0].u != 0 ? Coordinates{0, 1} : Coordinates{1, 0};
  const auto on_u = [&](const Coordinates& x) -> mpz_class { return x.u * basis[1].v - x.v * basis[1].u; };
  const auto on_v = [&](const Coordinates& x) -> mpz_class { return x.v * basis[0].u - x.u * basis[0].v; };
  const mpz_class order = order_.value();
  const mpz_class scale = core::inverse_modulo(on_u(points[0]), order);
  const auto scaled = [&](const mpz_class& n) { return core::residue(n * scale, order); };
  return {combined_var(candidates, pair, basis, unused_),
          {order_, scaled(on_v(points[0])), scaled(on_u(points[1])), scaled(on_v(points[1]))}};
}

PublicKey Decompressor::stand_in_var(const CompressedKey& key, parallel::Team& team) const {
  const Points points = joined(key);
  core::Candidates candidates = candidates_var(key);
  const int pair = find_basis_var(candidates, team);
  if (key.hint != std::min(pair, layout_.hints() - 1))
    refuse_key(owner_, "its hint does not name the first basis");
  return combined_var(candidates, pair, lowest_digits(points, dependent_ ? 4 : radical_),
                      core::cofactor_of(elligator_.field().prime(), order_.value()));
}

}  // namespace esidh::detail
