#include "esidh/compression/compression.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <fstream>

#include "core/fp_asm/cpu.hpp"
#include "engine/planned_logarithm.hpp"
#include "esidh/context.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"

namespace esidh::detail {
namespace {

using core::Fp2;

Parameters load_set(const std::string& name) {
  return Parameters::load(name[0] == 'p' ? name : ESIDH_SOURCE_DIR "/tests/params/sets/" + name + ".json");
}

std::string gp_text(const Fp2& x) {
  const core::Gaussian parts = to_gaussian_var(x);
  return fmt::format("({} + {}*i)", parts.real.get_str(), parts.imaginary.get_str());
}

/// What PARI/GP prints for a script.
std::string run_gp(const std::string& name, const std::string& script) {
  const std::string path = ::testing::TempDir() + name + ".gp";
  std::ofstream(path) << script << "quit\n";
  std::string output;
  FILE* const pipe = popen(("gp -q -f -s 64M '" + path + "' 2>&1 </dev/null").c_str(), "r");
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  pclose(pipe);
  std::remove(path.c_str());
  return output;
}

class CompressionParts : public ::testing::TestWithParam<std::string> {
 protected:
  Parameters parameters_ = load_set(GetParam());
  const core::ParameterSet& set_ = protocol::set_of(parameters_);
  core::Field field_{set_.prime(),
                     fp_asm::cpu_features().has_avx2_and_fma() ? Backend::avx2 : Backend::portable};
  core::Multiplier multiplier_{field_};
};

TEST_P(CompressionParts, LogarithmsThatRunTogetherAreSpoiledByNoOther) {
  const core::UnitCircle circle(field_, multiplier_.exponent().powers);
  const core::PrimePower order = set_.degree(1).front();
  const core::Logarithm logarithm = engine::planned_logarithm(circle, order);
  const std::vector<std::optional<mpz_class>> wanted{1, order.value() - 1, std::nullopt, order.value() / 2,
                                                     2};
  std::vector<Fp2> zs;
  zs.reserve(wanted.size());
  for (const auto& n : wanted)
    zs.push_back(n ? power_var(logarithm.generator(), *n) : -logarithm.generator());
  EXPECT_EQ(logarithm.of_var(zs), wanted);
}

// Sums of the basis itself are among the second points: they are the ladder's special cases.
TEST_P(CompressionParts, PairingsAndLogarithmsAgreeWithPari) {
  const core::UnitCircle circle(field_, multiplier_.exponent().powers);
  const Fp2 a = coefficient(set_.curve(field_));
  const core::GroupLaw law{one(field_), a, one(field_)};
  std::string script =
      fmt::format("p = {}; i = ffgen(Mod(1, p) * (t^2 + 1)); E = ellinit([0, {}, 0, 1, 0], i);\n",
                  set_.prime().get_str(), gp_text(a));
  std::size_t checks = 0;
  for (const int party : {0, 1}) {
    const mpz_class order = core::Factored{set_.degree(party)}.value();
    const core::TatePairing pairing(circle, order);
    const auto [p, q] = lifted_var(set_.basis(field_, party), a);
    const auto walk = pairing.walks_var(std::array{q.x, p.x}, core::StartCurve(set_.curve(field_))).at(1);
    const core::GroupLaw::Affine origin{Fp2(field_), Fp2(field_)};
    std::vector<core::GroupLaw::Point> others{p, q, law.negated(p), law.sum_var(p, origin),
                                              law.sum_var(law.negated(p), origin)};
    for (int n = 1; others.size() < 11; ++n) {
      const Fp2 x = fp2_var(field_, {n, 3});
      if (const auto y = square_root_var(y_squared(x, a))) others.emplace_back(core::GroupLaw::Affine{x, *y});
    }
    for (const core::GroupLaw::Point& other : others) {
      const core::GroupLaw::Affine r = other.value();
      const Fp2 value = pairing.reduced_var(pairing.ladders_var(law, {{walk, p, q}, {walk, p, r}}).back());
      script +=
          fmt::format("N = {}; z = elltatepairing(E, [{}, {}], [{}, {}], N)^((p^2 - 1) / N * (1 + N % 2));\n",
                      order.get_str(), gp_text(p.x), gp_text(p.y), gp_text(r.x), gp_text(r.y));
      script += fmt::format("print1(z == {});\n", gp_text(value));
      ++checks;
      for (const core::PrimePower& power : set_.degree(party)) {
        const core::Logarithm logarithm = engine::planned_logarithm(circle, power);
        const mpz_class rest = order / power.value();
        script += fmt::format("print1(fflog(z^{}, {}, {}) == {});\n", rest.get_str(),
                              gp_text(logarithm.generator()), power.value().get_str(),
                              logarithm.of_var(power_var(value, rest)).value().get_str());
        ++checks;
        EXPECT_FALSE(logarithm.of_var(fp2_var(field_, {2, 0})));
      }
    }
  }
  EXPECT_EQ(run_gp("pairings_" + GetParam(), script), std::string(checks, '1'));
}

TEST_P(CompressionParts, GiveTheSameKeyWhenTheTableOfCandidatesRunsOut) {
  Context plain(parameters_, {.cores = 1});
  Context usual(parameters_, {.cores = 1, .compress = true});
  parallel::Team team(1, false);
  for (const int entries : {0, 1}) {
    const Compression shrunk(set_, field_, multiplier_, entries);
    for (int trial = 0; trial < 10; ++trial) {
      const Role owner = trial % 2 == 0 ? Role::alice : Role::bob;
      const Bytes key = plain.keygen(owner, plain.random_secret(owner));
      Bytes compressed(shrunk.key_size(owner));
      shrunk.compress_var(compressed, {field_, owner, key}, team);
      EXPECT_EQ(compressed, usual.compress(owner, key));

      const Role reader = protocol::peer_of(owner);
      const core::Basis basis = shrunk.stand_in_var(owner, compressed, team).basis;
      EXPECT_EQ(basis_defect_var(basis, set_.degree(protocol::party_of(reader)), curve_of(basis)),
                std::nullopt);
      const Secret secret = plain.random_secret(reader);
      EXPECT_EQ(usual.derive(reader, secret, compressed), plain.derive(reader, secret, key));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sets, CompressionParts,
                         ::testing::Values("toy_431", "toy_431_outside", "degrees_4_and_3",
                                           "degrees_8_and_15", "bob_5_11", "bob_127", "spare_0", "p443"),
                         [](const auto& test) { return test.param; });

TEST(SecretFraction, AgreesWithGmp) {
  gmp_randclass random(gmp_randinit_default);
  for (const core::Factored& degree :
       {core::Factored{{{2, 2}}}, {{{2, 64}}}, {{{2, 372}}}, {{{3, 119}, {5, 81}}}, {{{127, 1}}}}) {
    const mpz_class n = degree.value();
    const int radical = degree.powers[0].ell * (degree.powers.size() == 2 ? 5 : 1);
    for (const mpz_class& m : std::vector<mpz_class>{0, 1, n - 1, random.get_z_range(n)}) {
      const core::SecretFraction fraction{degree, random.get_z_range(n), radical * random.get_z_range(n) % n,
                                          n - 1};
      Bytes in(64), out(64);
      mpz_export(in.data(), nullptr, -1, 1, 0, 0, m.get_mpz_t());
      fraction.apply(out, in);
      mpz_class k;
      mpz_import(k.get_mpz_t(), out.size(), -1, 1, 0, 0, out.data());
      EXPECT_LT(k, n);
      EXPECT_EQ(k * (1 + m * fraction.c) % n, (fraction.b + m * fraction.d) % n);
    }
  }
}

}  // namespace
}  // namespace esidh::detail
