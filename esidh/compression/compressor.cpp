#include "esidh/compression/compressor.hpp"

#include "engine/planned_logarithm.hpp"
#include "parallel/loop.hpp"

namespace esidh::detail {

using core::Fp2;

std::array<int, 2> candidate_pair(int number) {
  int second = 1;
  for (; number >= second; ++second) number -= second;
  return {number, second};
}

Compressor::Compressor(const std::vector<core::PrimePower>& order, const CompressedLayout& layout,
                       const core::Elligator& elligator, const core::UnitCircle& circle)
    : order_(order),
      layout_(layout),
      elligator_(elligator),
      circle_(circle),
      pairing_(circle, core::Factored{order}.value()) {
  for (const core::PrimePower& power : order_)
    logarithms_.push_back(engine::planned_logarithm(circle, power));
}

std::vector<mpz_class> Compressor::logarithms_var(const Fp2& pairing) const {
  std::vector<mpz_class> all;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    core::Factored others{order_};
    others.powers[i].exponent = 0;
    all.push_back(logarithms_[i].of_var(circle_.raised_var(pairing, others)).value());
  }
  return all;
}

bool Compressor::is_basis_var(const Logarithms& u, const Logarithms& v) const {
  for (std::size_t i = 0; i < order_.size(); ++i) {
    if (order_[i].ell != 2 && (u[0][i] * v[1][i] - u[1][i] * v[0][i]) % order_[i].ell == 0) return false;
  }
  return true;
}

/// The pairing is alternating, so X is a multiple of [log t(X, V)]U - [log t(X, U)]V, by the same unit for
/// every X. That unit takes the place of the fifth pairing, t(P, Q), and goes when Q is normalised.
std::vector<std::array<Coordinates, 2>> Compressor::normalised_var(const Logarithms& u,
                                                                   const Logarithms& v) const {
  std::vector<std::array<Coordinates, 2>> points;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const mpz_class q = order_[i].value();
    const mpz_class scale = core::inverse_modulo(u[1][i] % order_[i].ell != 0 ? -u[1][i] : v[1][i], q);
    const auto scaled = [&](int point) {
      return Coordinates{core::residue(v[point][i] * scale, q), core::residue(-u[point][i] * scale, q)};
    };
    points.push_back({scaled(0), scaled(1)});
  }
  return points;
}

CompressedKey Compressor::compress_var(const PublicKey& key, parallel::Team& team) const {
  Fp2 a = coefficient(key.curve);
  core::Basis basis = key.basis;
  if (!layout_.fits(to_gaussian_var(a))) {
    a = -a;  // x -> -x is an isomorphism.
    basis = {-basis.xp, -basis.xq, -basis.xpq};
  }
  const core::StartCurve start(curve_with(a, one(a.field())));
  core::Candidates candidates(elligator_, a, order_.front().ell == 2);

  std::array<core::TatePairing::Walk, 2> walks;
  std::array<core::GroupLaw::Affine, 2> points;
  parallel::for_each_index(team, 3, [&](std::size_t job, int /*thread*/) {
    if (job < 2) {
      walks.at(job) = pairing_.walk_var(job == 0 ? basis.xp : basis.xq, start);
    } else {
      points = lifted_var(basis, a, candidates.law().b, candidates.y_var(basis.xp));
    }
  });

  std::vector<Logarithms> found;
  for (int number = 0; number < max_candidate_pairs; ++number) {
    const auto [first, second] = candidate_pair(number);
    std::vector<core::GroupLaw::Affine> fresh;
    const std::size_t known = found.size();
    for (; std::ssize(found) <= second; found.emplace_back())
      fresh.push_back(candidates.point_var(static_cast<int>(found.size())));
    if (!fresh.empty()) {
      // With cores to spare each pairing is a job; otherwise those of one ladder share the lanes.
      const std::size_t together = team.size() < 4 ? fresh.size() : 1;
      parallel::for_each_index(team, 2 * fresh.size() / together, [&](std::size_t job, int /*thread*/) {
        const auto pairings = pairing_.values_var(walks.at(job % 2), candidates.law(), points.at(job % 2),
                                                  std::span(fresh).subspan(job / 2, together));
        for (std::size_t i = 0; i < together; ++i)
          found[known + job / 2 + i].at(job % 2) = logarithms_var(pairings[i]);
      });
    }
    if (is_basis_var(found[first], found[second]))
      return {to_gaussian_var(a), normalised_var(found[first], found[second]),
              std::min(number, layout_.hints() - 1)};
  }
  throw core::SearchFailed();
}

}  // namespace esidh::detail
