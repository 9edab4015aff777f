#include "esidh/detail/validator.hpp"

#include <algorithm>

#include "esidh/detail/parameter_file.hpp"
#include "parallel/loop.hpp"

namespace esidh::detail {

int Validator::validate(const PublicKey& key, parallel::Team& team) const {
  const std::vector<core::PrimePower>& order = set_.degree(party_of(peer_of(key.owner)));
  const core::Design design = set_.description().design;
  const core::Factored surplus = surplus_of(order, design);
  const core::Multiplier::Model model(key.curve);
  const core::Fp2 a = twice(model.curve.a_plus + model.curve.a_minus);
  // With a basis of order n, the curve has a multiple of n^2 and of 4 points, between (p - 1)^2 and (p +
  // 1)^2.
  const mpz_class n = core::Factored{order}.value();
  const bool basis_is_proof =
      (design == core::Design::sike || n % 2 == 1) && n * n * (n % 2 == 1 ? 4 : 1) > 4 * set_.prime();

  // The longer multiplications come first.
  std::vector<core::XPoint<core::Fp2>> points;
  for (const core::Fp2& x : basis_is_proof ? std::vector<core::Fp2>() : test_points_var(a))
    points.push_back(point_at(x));
  const std::size_t tests = points.size();
  points.insert(points.end(), {point_at(key.basis.xp), point_at(key.basis.xq)});
  // With cores to spare each point is a job; otherwise P and Q share the lanes.
  const std::size_t together = static_cast<int>(points.size()) > team.size() ? 2 : 1;
  const int threads =
      parallel::for_each_index(team, tests + 2 / together, [&](std::size_t i, int /*thread*/) {
        multiplier_.multiply_var(std::span(points).subspan(i, i < tests ? 1 : together),
                                 i < tests ? multiplier_.exponent() : surplus, model);
      });

  if (!std::all_of(points.begin(), points.end() - 2, [](const auto& point) { return point.z.is_zero_var(); }))
    refuse_ordinary_curve(key.owner);
  auto defect = twist_defect_var(key.basis, a);
  if (!defect) defect = lowered_defect_var({points[tests], points[tests + 1]}, order, model.curve, design);
  if (defect && basis_is_proof && !is_supersingular_var(model.curve)) refuse_ordinary_curve(key.owner);
  if (defect) refuse_key(key.owner, *defect);
  return threads;
}

bool is_over_base_field_var(const PublicKey& key) {
  const auto [numerator, denominator] = j_fraction(key.curve);
  return imaginary(numerator * conjugate(denominator)).is_zero_var();
}

}  // namespace esidh::detail
