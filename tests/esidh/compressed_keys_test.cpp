#include <random>

#include "esidh/esidh.h"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

constexpr std::array both_roles{Role::alice, Role::bob};

Options compressing(int threads, Variant variant = Variant::automatic) {
  Options options = team_of(threads, variant);
  options.compress = true;
  return options;
}

Parameters small_set(const std::string& name) {
  return Parameters::load(data_path("params/sets/" + name + ".json").string());
}

/// Random exchanges must end in the secret that uncompressed keys give.
void expect_same_secrets(const Parameters& parameters, const Options& options, int exchanges) {
  Context plain(parameters, team_of(1));
  Context context(parameters, options);
  for (int i = 0; i < exchanges; ++i) {
    const Secret alice = plain.random_secret(Role::alice);
    const Secret bob = plain.random_secret(Role::bob);
    const Bytes shared = plain.derive(Role::alice, alice, plain.keygen(Role::bob, bob));
    const Bytes alice_key = context.keygen(Role::alice, alice);
    const Bytes bob_key = context.keygen(Role::bob, bob);
    ASSERT_EQ(context.derive(Role::alice, alice, bob_key), shared);
    ASSERT_EQ(context.derive(Role::bob, bob, alice_key), shared);
    context.validate(Role::alice, alice_key);
    context.validate(Role::bob, bob_key);
  }
}

class CompressedAnswers : public ::testing::TestWithParam<std::string> {};

TEST_P(CompressedAnswers, GiveEverySharedSecretInAboutThreeAndAHalfLogP) {
  const Parameters parameters = Parameters::load(GetParam());
  Answers answers = builtin_answers(GetParam());
  Context context(parameters, compressing(1));
  for (KnownKey& key : answers.keys) {
    key.public_key = context.compress(key.owner, key.public_key);
    context.validate(key.owner, key.public_key);
    EXPECT_LE(8.0 * key.public_key.size(), 3.55 * parameters.prime_bits());
  }
  int threads = 2;
  for (const Variant variant : parameters.variants()) {
    Context team(parameters, compressing(threads, variant));
    EXPECT_TRUE(reproduces(team, answers, threads++));
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, CompressedAnswers,
                         ::testing::Values("p434", "p443", "p503", "p508", "p610", "p628", "p751", "p765"),
                         [](const auto& test) { return test.param; });

TEST(CompressedKeys, WorkOnEverySetOfTheOracleThatHasTheirShape) {
  for (const std::string& name : names_in("params/sets")) {
    SCOPED_TRACE(name);
    if (name == "bits_4096" && !is_long_run()) continue;
    if (name.starts_with("twist") || name == "both_mixed" || name == "bob_even" || name == "bob_large") {
      EXPECT_TRUE(fails_with(Error::Kind::bad_input, "compression needs a power of 2",
                             [&] { Context(small_set(name), compressing(1)); }));
    } else {
      expect_same_secrets(small_set(name), compressing(1), 3);
    }
  }
}

TEST(CompressedKeys, WorkInCln16sDesignAndInEveryModel) {
  expect_same_secrets(Parameters::load("p751-cln16"), compressing(2), 6);
  expect_same_secrets(Parameters::load("p751-bigmont"), compressing(1), 2);
  for (const Model model : {Model::edwards, Model::edwards_montgomery_ladder, Model::hybrid})
    expect_same_secrets(small_set("bob_3_7"),
                        {.cores = 1, .schedule = Schedule::per_curve, .model = model, .compress = true}, 5);
}

TEST(CompressedKeys, SurviveTenThousandExchangesOnSmallPrimes) {
  for (const char* name : {"toy_431", "toy_431_a6", "toy_431_outside", "degrees_4_and_3", "degrees_8_and_15",
                           "degrees_4_and_21", "bob_127", "bob_3_once_5", "bob_below_power", "bob_5_11"}) {
    SCOPED_TRACE(name);
    expect_same_secrets(small_set(name), compressing(1), 1000);
  }
}

// Most of these have an ordinary curve. On the toy prime many are singular, or even valid.
TEST(CompressedKeys, OfAnyBytesEndInAResultOrARefusal) {
  std::mt19937 random(1);
  for (const auto& [parameters, trials, threads] : {std::tuple{small_set("toy_431"), 4000, 1},
                                                    {small_set("degrees_8_and_15"), 500, 2},
                                                    {Parameters::load("p443"), 12, 2}}) {
    Context context(parameters, compressing(threads));
    int refusals = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const Role owner = both_roles.at(trial % 2);
      const Role reader = both_roles.at(1 - trial % 2);
      Bytes key(context.public_key_size(owner), trial < 2 ? 0 : 0xff);
      if (trial >= 4) std::ranges::generate(key, [&] { return static_cast<std::uint8_t>(random()); });
      if (trial % 4 < 2) key.back() >>= 3;
      bool valid = false;
      try {
        context.validate(owner, key);
        valid = true;
      } catch (const Error& error) {
        EXPECT_EQ(error.kind(), Error::Kind::refused) << error.what();
        ++refusals;
      }
      try {
        context.derive(reader, context.random_secret(reader), key);
      } catch (const Error& error) {
        EXPECT_TRUE(!valid && error.kind() == Error::Kind::refused) << error.what();
      }
    }
    EXPECT_GT(refusals, 0.9 * trials);
  }
}

TEST(CompressedKeys, AreRefusedWithTheCause) {
  using enum Error::Kind;
  Context context(Parameters::load("p751"), compressing(1));
  ASSERT_EQ(context.public_key_size(Role::alice), 330);
  ASSERT_EQ(context.public_key_size(Role::bob), 328);
  for (const Role owner : both_roles) {
    const Bytes honest = context.keygen(owner, Secret::parse_var("12345"));
    const auto refused_for = [&](const char* cause, const Bytes& key) {
      return fails_with(refused, cause, [&] { context.validate(owner, key); });
    };
    Bytes moved = honest;
    moved[0] ^= 1;
    EXPECT_TRUE(refused_for("not supersingular", moved));
    EXPECT_TRUE(refused_for("out of range", Bytes(honest.size(), 0xff)));
    EXPECT_TRUE(refused_for("order of P is short", Bytes(honest.size(), 0)));
    EXPECT_TRUE(refused_for("564 bytes, not 3", Bytes(564)));
    EXPECT_TRUE(fails_with(refused, "degenerate", [&] { context.compress(owner, Bytes(564)); }));
  }
  EXPECT_TRUE(fails_with(bad_input, "compress", [&] { const Kem kem(context); }));
}

TEST(CompressedKeys, AreMadeAndReadThroughTheCApi) {
  const Answers answers = builtin_answers("p434");
  const KnownAgreement& known = answers.agreements.back();
  const Bytes& secret = answers.keys[known.alice].secret;
  const Bytes& plain = answers.keys[known.bob].public_key;
  esidh_context* context = nullptr;
  ASSERT_EQ(esidh_open(&context, "p434", "cores=1 compress=1"), ESIDH_OK);
  Bytes key(esidh_public_key_size(context, ESIDH_BOB)), shared(known.shared.size());
  EXPECT_EQ(esidh_compress(context, ESIDH_BOB, plain.data(), plain.size(), key.data(), key.size() - 1),
            ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_compress(context, ESIDH_BOB, plain.data(), plain.size(), key.data(), key.size()), ESIDH_OK);
  EXPECT_EQ(esidh_derive(context, ESIDH_ALICE, secret.data(), secret.size(), key.data(), key.size(),
                         shared.data(), shared.size()),
            ESIDH_OK);
  EXPECT_EQ(shared, known.shared);
  esidh_close(context);
}

}  // namespace
}  // namespace esidh::test
