#include <algorithm>
#include <map>
#include <set>

#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

using enum Error::Kind;

class Validation : public ::testing::TestWithParam<std::string> {};

TEST_P(Validation, AcceptsEveryHonestKey) {
  Context context(Parameters::load(GetParam()), team_of(1));
  for (const KnownKey& key : builtin_answers(GetParam()).keys) {
    EXPECT_NO_THROW(context.validate(key.owner, key.public_key));
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Validation,
                         ::testing::Values("p434", "p443", "p503", "p508", "p610", "p628", "p751", "p765"),
                         [](const auto& test) { return test.param; });

/// Calls `check` with a context, the owner, the bytes and the kind of each bad key of these kinds, or of
/// every kind.
int for_bad_keys(const std::set<std::string>& kinds,
                 const std::function<void(Context&, Role, const Bytes&, const std::string&)>& check) {
  Context p434(Parameters::load("p434"), team_of(1));
  Context p765(Parameters::load("p765"), team_of(3));
  int count = 0;
  for (const auto& bad : read_json(data_path("vectors/bad_keys.json"))) {
    if (!kinds.empty() && !kinds.contains(bad.at("kind"))) continue;
    SCOPED_TRACE(bad.at("params").dump() + bad.at("owner").dump() + bad.at("kind").dump());
    check(bad.at("params") == "p434" ? p434 : p765, bad.at("owner") == "alice" ? Role::alice : Role::bob,
          from_hex(bad.at("public")), bad.at("kind"));
    ++count;
  }
  return count;
}

TEST(BadKeys, AreAllRefusedWithTheirTrueReason) {
  const std::map<std::string, std::string> reasons{{"all_zero", "coordinate of zero"},
                                                   {"all_ff", "not below p"},
                                                   {"coordinate_equals_p", "not below p"},
                                                   {"coordinate_plus_p", "not below p"},
                                                   {"q_multiple_of_p", "dependent"},
                                                   {"p_short_order", "order of P is short"},
                                                   {"q_short_order", "order of Q is short"},
                                                   {"p_short_in_3_part", "P is short.*power of 3"},
                                                   {"q_short_in_3_part", "Q is short.*power of 3"},
                                                   {"dependent_in_3_part", "dependent at the prime 3"},
                                                   {"p_short_in_5_part", "P is short.*power of 5"},
                                                   {"q_short_in_5_part", "Q is short.*power of 5"},
                                                   {"dependent_in_5_part", "dependent at the prime 5"},
                                                   {"ordinary_curve", "not supersingular"},
                                                   {"singular_a_plus_2", "singular curve"},
                                                   {"singular_a_minus_2", "singular curve"},
                                                   {"other_role_key", "does not divide"},
                                                   {"flipped_bit", "not supersingular"},
                                                   {"p_and_q_swapped", "Q does not lie above"}};
  const int count =
      for_bad_keys({}, [&](Context& context, Role owner, const Bytes& key, const std::string& kind) {
        EXPECT_TRUE(fails_with(refused, reasons.at(kind), [&] { context.validate(owner, key); }));
      });
  EXPECT_EQ(count, 56);
}

TEST(BaseFieldCurves, PassValidationWithAWarning) {
  Context context(Parameters::load("p434"), team_of(1));
  context.validate(Role::bob, context.keygen(Role::bob, Secret::parse_var("0")));
  ASSERT_EQ(context.notices().size(), 1);
  EXPECT_NE(context.notices()[0].find("lies in Fp"), std::string::npos);
  context.validate(Role::bob, context.keygen(Role::bob, Secret::parse_var("12345")));
  EXPECT_TRUE(context.notices().empty());
}

TEST(BadKeys, ThatAreOutOfRangeOrDegenerateAreRefusedByDerive) {
  const std::set<std::string> kinds = {
      "all_zero",          "all_ff", "coordinate_equals_p", "coordinate_plus_p", "singular_a_plus_2",
      "singular_a_minus_2"};
  const int count =
      for_bad_keys(kinds, [](Context& context, Role owner, const Bytes& key, const std::string&) {
        const Role role = owner == Role::alice ? Role::bob : Role::alice;
        EXPECT_TRUE(fails_with(refused, "key", [&] { context.derive(role, Secret::parse_var("5"), key); }));
      });
  EXPECT_EQ(count, 24);
}

class Keys : public ::testing::Test {
 protected:
  Context context_{Parameters::load("p443"), team_of(1)};
  Answers answers_ = builtin_answers("p443");
  KnownKey alice_ = answers_.keys[answers_.agreements.back().alice];
  KnownKey bob_ = answers_.keys[answers_.agreements.back().bob];
  Bytes shared_ = answers_.agreements.back().shared;
  mpz_class alice_degree_ = power(2, 216);
  mpz_class bob_degree_ = power(3, 73) * power(5, 45);
};

TEST_F(Keys, HaveTheSizesOfTheEncoding) {
  EXPECT_EQ(context_.public_key_size(Role::alice), 6 * 56);
  EXPECT_EQ(context_.public_key_size(Role::bob), 6 * 56);
  EXPECT_EQ(context_.shared_size(), 2 * 56);
  EXPECT_EQ(context_.secret_size(Role::alice), to_bytes(alice_degree_ - 1).size());
  EXPECT_EQ(context_.secret_size(Role::bob), to_bytes(bob_degree_ - 1).size());
}

TEST_F(Keys, OfTheWrongLengthAreRefusedWithTheRightLength) {
  for (const std::size_t size : {0, 1, 330, 335, 337, 672}) {
    Bytes key = bob_.public_key;
    key.resize(size);
    EXPECT_TRUE(
        fails_with(refused, "336", [&] { context_.derive(Role::alice, Secret(alice_.secret), key); }));
    EXPECT_TRUE(fails_with(refused, "336", [&] { context_.validate(Role::bob, key); }));
  }
}

TEST_F(Keys, WithAnyCoordinateAtPAreRefused) {
  const Bytes p = to_bytes(power(2, 222) * bob_degree_ - 1);
  for (std::size_t part = 0; part < 6; ++part) {
    Bytes key = alice_.public_key;
    std::copy(p.begin(), p.end(), &key[part * p.size()]);
    EXPECT_TRUE(
        fails_with(refused, "coordinate", [&] { context_.derive(Role::bob, Secret(bob_.secret), key); }));
  }
}

TEST_F(Keys, NeedOutputBuffersOfTheExactSize) {
  for (const int excess : {-1, 1}) {
    Bytes key(336 + excess), shared(112 + excess);
    EXPECT_TRUE(fails_with(bad_input, "336", [&] { context_.keygen(Role::bob, bob_.secret, key); }));
    EXPECT_TRUE(fails_with(bad_input, "112",
                           [&] { context_.derive(Role::bob, bob_.secret, alice_.public_key, shared); }));
  }
}

TEST_F(Keys, AreNotMadeFromASecretOutOfRange) {
  for (const Role role : {Role::alice, Role::bob}) {
    const mpz_class degree = role == Role::alice ? alice_degree_ : bob_degree_;
    const Bytes& peer_key = (role == Role::alice ? bob_ : alice_).public_key;
    for (const mpz_class& value : std::vector<mpz_class>{degree, degree + 1, power(2, 256), power(2, 9999)}) {
      const Secret secret(to_bytes(value));
      EXPECT_TRUE(fails_with(bad_input, "secret", [&] { context_.keygen(role, secret); }));
      EXPECT_TRUE(fails_with(bad_input, "secret", [&] { context_.derive(role, secret, peer_key); }));
    }
  }
}

TEST_F(Keys, IgnoreZerosAtTheTopOfASecret) {
  Bytes padded = bob_.secret;
  padded.resize(1000);
  EXPECT_EQ(context_.keygen(Role::bob, Secret(padded)), bob_.public_key);
  EXPECT_EQ(context_.derive(Role::bob, Secret(padded), alice_.public_key), shared_);
  ASSERT_EQ(answers_.keys[0].secret, Bytes{0});
  EXPECT_EQ(context_.keygen(Role::alice, Secret(Bytes{})), answers_.keys[0].public_key);
}

TEST_F(Keys, AreStillRightAfterARefusalAndAMove) {
  Context team(context_.parameters(), team_of(2));
  EXPECT_THROW(team.derive(Role::alice, Secret(alice_.secret), Bytes(336)), Error);
  Context moved = std::move(team);
  EXPECT_TRUE(reproduces(moved, answers_, 2));
}

TEST(Secrets, AreReadInDecimalAndHexadecimal) {
  Context context(Parameters::load("p434"), team_of(1));
  const KnownKey known = builtin_answers("p434").keys[4];
  ASSERT_EQ(known.secret, to_bytes(power(2, 216) - 1));
  const mpz_class value = power(2, 216) - 1;
  for (const std::string& text : {value.get_str(), "0" + value.get_str(), "0x" + value.get_str(16)}) {
    EXPECT_EQ(context.keygen(Role::alice, Secret::parse_var(text)), known.public_key) << text;
  }
}

TEST(Secrets, ThatAreNotNaturalNumbersAreErrors) {
  for (const char* text : {"", "-1", "0x", "12a", "0xfg", "1.5", "1 2", "1\n2", "0x-1"}) {
    EXPECT_TRUE(fails_with(bad_input, "decimal", [&] { Secret::parse_var(text); })) << text;
  }
}

// A fair generator misses one of 27 values in 2,000 draws with probability below 2^-100.
TEST(Secrets, AreDrawnFromTheWholeRangeAndNoMore) {
  const Context context(Parameters::load(data_path("params/sets/toy_431.json").string()), team_of(1));
  for (const auto& [role, degree] : {std::pair(Role::alice, 16), std::pair(Role::bob, 27)}) {
    std::set<int> seen;
    for (int draw = 0; draw < 2000; ++draw) {
      const Secret secret = context.random_secret(role);
      ASSERT_EQ(secret.bytes().size(), 1);
      seen.insert(secret.bytes()[0]);
    }
    EXPECT_EQ(seen.size(), degree);
    EXPECT_EQ(*seen.rbegin(), degree - 1);
  }
}

}  // namespace
}  // namespace esidh::test
