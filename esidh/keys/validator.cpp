#include "esidh/keys/validator.hpp"

#include <algorithm>

#include "parallel/loop.hpp"

namespace esidh::detail {

Validator::Validator(const protocol::Setting& setting, Role owner, const core::Field& field,
                     const core::Multiplier& multiplier, int threads)
    : multiplier_(multiplier),
      check_(setting.prime, setting.parts(protocol::peer_of(owner)), setting.design),
      start_(field),
      tests_(basis_is_proof(setting, protocol::peer_of(owner)) ? 0 : core::test_point_count(setting.prime)),
      rooms_(threads, multiplier.make_room()) {
  const Role reader = protocol::peer_of(owner);
  if (takes_pairing(setting, reader)) proof_.emplace(field, setting.parts(reader));
  if (auto check = key_check_of(setting, reader))
    planned.emplace(std::move(*check), setting, reader, field, multiplier);
}

int Validator::multiply_var(std::span<core::XPoint<core::Fp2>> points, parallel::Team& team) {
  // Each point is a job if there is a core for it that is fast enough; otherwise P and Q share the lanes.
  // The curve's tests take longer, so they come first.
  const std::span<const strategies::Time> paces = team.meter().paces();
  const std::size_t last = tests_.size() + 1;
  const bool splits =
      static_cast<int>(last) < team.wanted() &&
      static_cast<double>(paces[last]) < multiplier_.cost_of_pair() * static_cast<double>(paces[last - 1]);
  const std::size_t together = splits ? 1 : 2;
  return parallel::for_each_index(
      team, tests_.size() + points.size() / together, [&](std::size_t i, int thread) {
        if (i < tests_.size()) {
          multiplier_.multiply_var({&tests_[i], 1}, multiplier_.exponent(), start_, rooms_[thread]);
        } else {
          multiplier_.multiply_var(points.subspan(i - tests_.size(), together), check_.surplus(), start_,
                                   rooms_[thread]);
        }
      });
}

int Validator::validate_var(const PublicKey& key, parallel::Team& team) {
  start_.assign(key.curve);
  const core::Fp2 a = twice(start_.curve.a_plus + start_.curve.a_minus);
  int threads = 1;
  std::optional<std::string> defect = check_.side_defect_var(key.basis, a);
  if (!defect) {
    fill_test_points_var(tests_, a);
    points_ = {point_at(key.basis.xp), point_at(key.basis.xq)};
    const bool proved = proof_ && proof_->holds_var(key.basis, start_);
    threads = multiply_var(std::span(points_).first(proved ? 0 : 2), team);
    if (!proved) defect = check_.lowered_defect_var(points_, start_.curve);
  }
  const bool supersingular =
      defect ? is_supersingular_var(start_.curve) : std::ranges::all_of(tests_, core::is_neutral_var);
  if (!supersingular) refuse_ordinary_curve(key.owner);
  if (defect) refuse_key(key.owner, *defect);
  return threads;
}

bool is_over_base_field_var(const PublicKey& key) {
  const auto [numerator, denominator] = j_fraction(key.curve);
  return imaginary(numerator * conjugate(denominator)).is_zero_var();
}

}  // namespace esidh::detail
