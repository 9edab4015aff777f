#include "esidh/compression/compressor.hpp"

#include "parallel/jobs.hpp"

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
      pairing_(circle, core::Factored{order}.value()),
      logarithm_(circle, order) {}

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

/// What the pairings of one key share.
struct Compressor::Pairings {
  Fp2 a;
  core::Basis basis;
  std::optional<core::Candidates> candidates{};
  std::array<core::GroupLaw::Affine, 2> points{};  ///< P and Q.
  std::array<core::TatePairing::Walk, 2> walks{};
  std::vector<Logarithms> found{};  ///< There is one for each candidate so far.
};

void Compressor::find_logarithms_var(Pairings& shared, std::size_t count, parallel::Team& team) const {
  const std::size_t known = shared.found.size();
  if (count <= known) return;
  shared.found.resize(count);
  std::vector<core::GroupLaw::Affine> fresh(count - known);
  std::vector<Fp2> values(2 * fresh.size());  // Those of P come first.

  parallel::Jobs jobs;
  const std::size_t lifting = jobs.add([&] {
    if (known == 0) {
      const core::Candidates& candidates =
          shared.candidates.emplace(elligator_, shared.a, order_.front().ell == 2);
      shared.points =
          lifted_var(shared.basis, shared.a, candidates.law().b, candidates.y_var(shared.basis.xp));
    }
    for (std::size_t i = 0; i < fresh.size(); ++i)
      fresh[i] = shared.candidates.value().point_var(static_cast<int>(known + i));
  });
  std::array<std::vector<std::size_t>, 2> before_ladders{{{lifting}, {lifting}}};
  // On one core, the two walks share the lanes.
  const std::size_t sides = team.wanted() == 1 ? 2 : 1;
  for (std::size_t first = 0; known == 0 && first < 2; first += sides) {
    const std::size_t walking = jobs.add([&, first] {
      const std::array xs{shared.basis.xp, shared.basis.xq};
      const core::StartCurve start(curve_with(shared.a, one(shared.a.field())));
      std::ranges::move(pairing_.walks_var(std::span(xs).subspan(first, sides), start),
                        &shared.walks.at(first));
    });
    for (std::size_t side = first; side < first + sides; ++side) before_ladders.at(side).push_back(walking);
  }
  // With cores to spare each ladder is a job. Otherwise those of the walks that a core has share the lanes.
  const std::size_t together = team.wanted() < 4 ? sides * fresh.size() : 1;
  std::vector<std::size_t> ladder_of;  // Each value has the job that gives it.
  for (std::size_t first = 0; first < values.size(); first += together) {
    const auto run_ladders = [&, first] {
      std::vector<core::TatePairing::Ladder> ladders;
      for (std::size_t i = first; i < first + together; ++i) {
        const std::size_t side = i / fresh.size();
        ladders.push_back({shared.walks.at(side), shared.points.at(side), fresh[i % fresh.size()]});
      }
      std::ranges::copy(pairing_.ladders_var(shared.candidates.value().law(), ladders), &values[first]);
    };
    ladder_of.resize(first + together, jobs.add(run_ladders, before_ladders.at(first / fresh.size())));
  }
  // So it is with the logarithms.
  const std::size_t logarithms = circle_.form().in_lanes() ? together : 1;
  for (std::size_t first = 0; first < values.size(); first += logarithms) {
    const auto find = [&, first] {
      const std::span own = std::span(values).subspan(first, logarithms);
      pairing_.reduce_var(own);
      for (std::size_t i = first;
           const engine::SmoothLogarithm::Residues& residues : logarithm_.residues_var(own)) {
        shared.found[known + i % fresh.size()].at(i / fresh.size()) = residues.value();
        ++i;
      }
    };
    jobs.add(find, {ladder_of[first]});
  }
  jobs.run(team);
}

CompressedKey Compressor::compress_var(const PublicKey& key, parallel::Team& team) const {
  Pairings shared{coefficient(key.curve), key.basis};
  if (!layout_.fits(to_gaussian_var(shared.a))) {
    shared.a = -shared.a;  // x -> -x is an isomorphism.
    shared.basis = {-key.basis.xp, -key.basis.xq, -key.basis.xpq};
  }

  const std::vector<Logarithms>& found = shared.found;
  for (int number = 0; number < max_candidate_pairs; ++number) {
    const auto [first, second] = candidate_pair(number);
    find_logarithms_var(shared, second + 1, team);
    if (is_basis_var(found[first], found[second]))
      return {to_gaussian_var(shared.a), normalised_var(found[first], found[second]),
              std::min(number, layout_.hints() - 1)};
  }
  throw core::SearchFailed();
}

}  // namespace esidh::detail
