// The keys are made by the group law from a set's own basis, so that what is wrong with each is known.

#include "esidh/keys/planned_validator.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "core/curves/group_law.hpp"
#include "core/torsion/basis_proof.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "protocol/exchange_plan.hpp"
#include "protocol/loaded_parameters.hpp"
#include "strategies/plans/verifier.hpp"

namespace esidh::detail {
namespace {

using Point = core::GroupLaw::Point;

protocol::Setting validating(const Parameters& parameters) {
  protocol::Setting setting = protocol::setting_of(parameters);
  setting.validates = true;
  return setting;
}

/// Makes keys on the starting curve of a set, for one reader.
class MadeKeys : public ::testing::TestWithParam<std::tuple<std::string, Role>> {
 protected:
  Point sum(const Point& a, const Point& b) const { return law_.sum_var(a, b); }
  Point times(const mpz_class& n, const Point& a) const { return law_.multiple_var(a, n); }
  std::array<core::AffinePoint<core::Fp2>, 2> basis_of(Role role) const {
    const core::Basis basis = set_.basis(field_, protocol::party_of(role));
    return lifted_var(basis, a_, law_.b, square_root_var(y_squared(basis.xp, a_) * inverse(law_.b)).value());
  }

  /// This is the validation under test.
  virtual bool accepts_key(const PublicKey& key) = 0;
  bool accepts(const Point& p, const Point& q) {
    const Point difference = law_.sum_var(p, core::GroupLaw::negated(q.value()));
    return accepts_key(
        PublicKey(protocol::peer_of(reader_), {p.value().x, q.value().x, difference.value().x}));
  }
  void expect_only_bases_accepted();

  std::string name_ = std::get<0>(GetParam());
  Role reader_ = std::get<1>(GetParam());
  Parameters parameters_ =
      Parameters::load(name_.starts_with("tests/") ? ESIDH_SOURCE_DIR "/" + name_ + ".json" : name_);
  const core::ParameterSet& set_ = protocol::set_of(parameters_);
  protocol::CompiledSetting compiled_{validating(parameters_), Backend::automatic};
  const protocol::Setting& setting_ = compiled_.setting();
  const core::Field& field_ = compiled_.field();
  core::Fp2 a_ = coefficient(set_.curve(field_));
  /// This model has the reader's basis, whether that lies on the curve or on its twist.
  core::GroupLaw law_{y_squared(set_.basis(field_, protocol::party_of(reader_)).xp, a_), a_, one(field_)};
  core::Multiplier multiplier_{field_};
};

class PlannedValidation : public MadeKeys {
 protected:
  /// Whether the agreement on the key accepts it. Each of several secrets must give the same answer.
  bool accepts_key(const PublicKey& key) override {
    std::set<bool> answers;
    for (const std::uint8_t m : {0, 1, 2, 5}) {
      if (m >= core::Factored{setting_.parts(reader_)}.value()) continue;
      secret_.load(std::array{m});
      const engine::Run run(plan_, {.secret = &secret_,
                                    .curve = &key.curve,
                                    .basis = &key.basis,
                                    .side_points = validator_.begin_var(key, 0)});
      plan_.run_alone();
      answers.insert(validator_.accepts(run, 0));
    }
    EXPECT_EQ(answers.size(), 1);
    return *answers.begin();
  }

  PlannedValidator validator_{key_check_of(setting_, reader_).value(), setting_, reader_, field_,
                              multiplier_};
  protocol::ExchangePlanner planner_{setting_, engine::builtin_costs(compiled_), Schedule::graph};
  const protocol::Phase& phase_ =
      protocol::phases.at(protocol::phase_index(reader_, protocol::PhaseKind::agreement));
  Variant variant_ = planner_.choose_variant(Variant::automatic, 1);
  engine::BoundPlan plan_{planner_.plan(phase_, variant_, 1), compiled_};
  core::SecretScalar secret_{setting_.parts(reader_)};
};

class ValidationByPairing : public MadeKeys {
 protected:
  bool accepts_key(const PublicKey& key) override {
    return proof_.holds_var(key.basis, core::StartCurve(key.curve));
  }

  core::BasisProof proof_{field_, setting_.parts(reader_)};
};

void MadeKeys::expect_only_bases_accepted() {
  const auto [p, q] = basis_of(reader_);
  const mpz_class order = core::Factored{setting_.parts(reader_)}.value();
  const int ell = setting_.parts(reader_).back().ell;
  EXPECT_TRUE(accepts(p, q));
  EXPECT_TRUE(accepts(sum(p, times(2, q)), q));
  if (order > 4) {
    EXPECT_TRUE(accepts(p, sum(q, times(order / ell, p))));
    EXPECT_FALSE(accepts(times(ell, p), q));
    EXPECT_FALSE(accepts(p, times(ell, q)));
    EXPECT_FALSE(accepts(sum(q, times(ell, p)), q));
  }
  // For the secret 1 or 2, the kernel of this one has a lower order.
  EXPECT_FALSE(accepts(sum(times(-1, q), times(ell, p)), q));
  // Only an even order wants Q above (0, 0).
  EXPECT_EQ(accepts(q, p), order % 2 == 1);

  if (setting_.is_on_twist(Role::alice) != setting_.is_on_twist(Role::bob)) return;
  const std::vector<core::PrimePower>& others = setting_.parts(protocol::peer_of(reader_));
  const Point foreign =
      times(core::Factored{others}.value() / others.back().ell, basis_of(protocol::peer_of(reader_))[0]);
  EXPECT_FALSE(accepts(sum(p, foreign), q));
  EXPECT_FALSE(accepts(p, sum(q, foreign)));
}

TEST_P(PlannedValidation, AcceptsEveryBasisAndNothingElse) { expect_only_bases_accepted(); }

TEST_P(ValidationByPairing, AcceptsEveryBasisAndNothingElse) {
  expect_only_bases_accepted();
  const auto [p, q] = basis_of(reader_);
  for (const core::PrimePower& power : setting_.parts(reader_))
    EXPECT_FALSE(accepts(sum(q, times(power.ell, p)), q)) << power.ell;
}

TEST_P(PlannedValidation, HasAPlanWhoseVerifierCountsEveryMultiplication) {
  const strategies::PhaseSpec spec = planner_.planner(phase_, variant_).spec();
  const strategies::Plan& sound = plan_.plan();
  ASSERT_FALSE(find_chain_fault(sound, spec));
  ASSERT_GT(sound.graph.outputs.size(), 1);
  for (std::size_t output = 1; output < sound.graph.outputs.size(); ++output) {
    strategies::Plan shorter = sound;
    strategies::Value& value = shorter.graph.outputs[output];
    value = value >= 0 ? sound.graph.tasks[value].inputs[0] : 0;
    EXPECT_TRUE(find_chain_fault(shorter, spec)) << output;
  }
}

std::string name_of(const ::testing::TestParamInfo<MadeKeys::ParamType>& each) {
  std::string set = std::filesystem::path(std::get<0>(each.param)).filename();
  std::erase(set, '-');
  return set + "_" + std::string(to_string(std::get<1>(each.param)));
}

// Alice's exponent is even in the first and odd in the second. Bob has two primes in the third, and his are
// on the twist in the fourth.
INSTANTIATE_TEST_SUITE_P(
    Sets, PlannedValidation,
    ::testing::Combine(::testing::Values("p434", "p610", "p443", "tests/esidh/keys/sets/bob_on_the_twist",
                                         "tests/params/sets/bob_5", "tests/esidh/keys/sets/bob_has_the_twos",
                                         "tests/esidh/keys/sets/one_step", "tests/esidh/keys/sets/two_steps"),
                       ::testing::Values(Role::alice, Role::bob)),
    name_of);

INSTANTIATE_TEST_SUITE_P(Sets, ValidationByPairing,
                         ::testing::Combine(::testing::Values("bsidh-p247", "bsidh-p253", "p443"),
                                            ::testing::Values(Role::alice, Role::bob)),
                         name_of);

}  // namespace
}  // namespace esidh::detail
