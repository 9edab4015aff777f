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

  // The longer multiplications come first.
  std::vector<core::XPoint<core::Fp2>> points;
  for (const core::Fp2& x : test_points_var(coefficient(key.curve))) points.push_back(point_at(x));
  const std::size_t tests = points.size();
  points.insert(points.end(), {point_at(key.basis.xp), point_at(key.basis.xq)});
  const int threads = parallel::for_each_index(team, points.size(), [&](std::size_t i, int /*thread*/) {
    points[i] = multiplier_.times_var(points[i], i < tests ? multiplier_.exponent() : surplus, model);
  });

  if (!std::all_of(points.begin(), points.end() - 2, [](const auto& point) { return point.z.is_zero_var(); }))
    refuse_key(key.owner, "its curve is not supersingular with (p+1)^2 points");
  if (const auto defect =
          lowered_defect_var(key.basis, {points[tests], points[tests + 1]}, order, model.curve, design))
    refuse_key(key.owner, *defect);
  return threads;
}

bool is_over_base_field_var(const PublicKey& key) { return imaginary(j_invariant(key.curve)).is_zero_var(); }

}  // namespace esidh::detail
