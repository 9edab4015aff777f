#include "esidh/keys/validator.hpp"

#include <algorithm>

#include "parallel/loop.hpp"

namespace esidh::detail {

int validate_key(const PublicKey& key, const core::ParameterSet& set, const core::Multiplier& multiplier,
                 parallel::Team& team) {
  const std::vector<core::PrimePower>& order = set.degree(protocol::party_of(protocol::peer_of(key.owner)));
  const core::Design design = set.description().design;
  const core::StartCurve start(key.curve);
  const core::Fp2 a = twice(start.curve.a_plus + start.curve.a_minus);
  // With a basis of order n, the number of points is a multiple of n^2 and of 4. It lies between (p - 1)^2
  // and (p + 1)^2, so for a large n it can only be (p + 1)^2, and the curve needs no test of its own. On the
  // twist it can only be (p - 1)^2.
  const mpz_class n = core::Factored{order}.value();
  const bool basis_is_proof =
      (design == core::Design::sike || n % 2 == 1) && n * n * (n % 2 == 1 ? 4 : 1) > 4 * set.prime();
  std::vector<core::XPoint<core::Fp2>> tests;
  for (const core::Fp2& x : basis_is_proof ? std::vector<core::Fp2>() : test_points_var(a))
    tests.push_back(point_at(x));

  int threads = 1;
  const auto lower = [&](std::array<core::XPoint<core::Fp2>, 2>& points, const core::Factored& by) {
    // Each point is a job if there is a core for it that is fast enough; otherwise P and Q share the lanes.
    // The curve's tests take longer, so they come first.
    const std::span<const strategies::Time> paces = team.meter().paces();
    const std::size_t last = tests.size() + 1;
    const bool splits =
        last < paces.size() &&
        static_cast<double>(paces[last]) < multiplier.cost_of_pair() * static_cast<double>(paces[last - 1]);
    const std::size_t together = splits ? 1 : 2;
    threads = parallel::for_each_index(team, tests.size() + 2 / together, [&](std::size_t i, int /*thread*/) {
      if (i < tests.size()) {
        tests[i] = multiplier.times_var(tests[i], multiplier.exponent(), start);
      } else {
        multiplier.multiply_var(std::span(points).subspan(i - tests.size(), together), by, start);
      }
    });
  };
  const auto defect = basis_defect_var(key.basis, order, start.curve, design, lower);
  const bool supersingular =
      defect ? is_supersingular_var(start.curve) : std::ranges::all_of(tests, core::is_neutral_var);
  if (!supersingular) refuse_ordinary_curve(key.owner);
  if (defect) refuse_key(key.owner, *defect);
  return threads;
}

bool is_over_base_field_var(const PublicKey& key) {
  const auto [numerator, denominator] = j_fraction(key.curve);
  return imaginary(numerator * conjugate(denominator)).is_zero_var();
}

}  // namespace esidh::detail
