// Every call that takes a key validates it, unless the option `validate` is off.

#include <gmock/gmock.h>

#include "esidh/esidh.h"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

using enum Error::Kind;

Role other_than(Role role) { return role == Role::alice ? Role::bob : Role::alice; }

TEST(DefaultValidation, DeriveRespondAndBatchesRefuseEveryBadKey) {
  int count = 0;
  for (const auto& [set, threads] : {std::pair{"p434", 1}, {"p765", 3}}) {
    Context context(Parameters::load(set), team_of(threads));
    for (const auto& bad : read_json(data_path("vectors/bad_keys.json"))) {
      if (bad.at("params") != set) continue;
      SCOPED_TRACE(bad.at("params").dump() + bad.at("owner").dump() + bad.at("kind").dump());
      const Role role = other_than(parse_role(bad.at("owner").get<std::string>()));
      const Bytes key = from_hex(bad.at("public"));
      const Bytes secret{5};
      Bytes answer(key.size()), shared(context.shared_size());
      EXPECT_TRUE(fails_with(refused, "key is invalid", [&] { context.derive(role, secret, key, shared); }));
      EXPECT_TRUE(
          fails_with(refused, "key is invalid", [&] { context.respond(role, secret, key, answer, shared); }));
      EXPECT_THAT(answer, testing::Each(0));
      EXPECT_THAT(shared, testing::Each(0));

      // On one core, eight items fill the lanes.
      const std::size_t items = threads == 1 ? 8 : 3;
      Batch batch(set, role, items);
      const std::size_t place = count++ % items;
      std::ranges::copy(key, &batch.peer_keys[place * key.size()]);
      std::fill_n(&batch.shared[place * shared.size()], shared.size(), 0);
      Bytes all(batch.shared.size(), 1);
      EXPECT_THAT(context.derive_batch(role, items, batch.secrets, batch.peer_keys, all),
                  testing::ElementsAre(testing::Field(&BatchFailure::index, place)));
      EXPECT_EQ(all, batch.shared);
    }
  }
  EXPECT_EQ(count, 56);
}

TEST(DefaultValidation, RefusesAFlippedBitInEveryKindOfSetUnlessItIsOff) {
  for (const auto& [set, words] : {std::pair{"p443", "cores=1"},
                                   {"p434", "cores=1 compress=1"},
                                   {"p751-bigmont", "cores=1"},
                                   {"bsidh-p247", "cores=1"}}) {
    SCOPED_TRACE(set);
    Context context(Parameters::load(set), Options::parse(words));
    Context trusting(Parameters::load(set), Options::parse(std::string(words) + " validate=0"));
    for (const Role role : {Role::alice, Role::bob}) {
      const Secret secret = context.random_secret(role);
      const Bytes good = context.keygen(other_than(role), context.random_secret(other_than(role)));
      EXPECT_EQ(context.derive(role, secret, good), trusting.derive(role, secret, good));
      for (const int byte : {0, 9, 25}) {
        Bytes key = good;
        key[byte] ^= 4;
        EXPECT_TRUE(fails_with(refused, "key is invalid", [&] { context.derive(role, secret, key); }));
        if (!context.options().compress) {
          EXPECT_NO_THROW(trusting.derive(role, secret, key));
        }
      }
    }
  }
}

TEST(DefaultValidation, TheKemRefusesDamagedKeysEvenAfterSoundOnes) {
  Context context(Parameters::load("p434"), team_of(1));
  Kem kem(context);
  const auto [public_key, secret_key] = kem.keygen();
  const auto [ciphertext, sent] = kem.encapsulate(public_key);
  // These bytes lie in Bob's secret, and in the public key after it.
  for (const int byte : {16, 42, 44, 200}) {
    EXPECT_THAT(kem.decapsulate(secret_key.bytes(), ciphertext).bytes(),
                testing::ElementsAreArray(sent.bytes()));
    Bytes damaged(secret_key.bytes().begin(), secret_key.bytes().end());
    damaged[byte] ^= 1;
    for (int again = 0; again < 2; ++again) {
      EXPECT_TRUE(fails_with(refused, "secret key is invalid",
                             [&, &given = ciphertext] { kem.decapsulate(damaged, given); }));
    }
  }
  Bytes flipped = public_key;
  flipped[3] ^= 1;
  EXPECT_TRUE(fails_with(refused, "public key is invalid", [&] { kem.encapsulate(flipped); }));
}

TEST(DefaultValidation, HoldsInCAndHasAWordThatTurnsItOff) {
  const Batch batch("p434", Role::alice, 1);
  for (const auto& [words, status] :
       {std::pair{"cores=1", ESIDH_REFUSED}, {"cores=1 validate=0", ESIDH_OK}}) {
    esidh_context* c = nullptr;
    ASSERT_EQ(esidh_open(&c, "p434", words), ESIDH_OK);
    // It is Alice's own key, where Bob's belongs.
    const std::uint8_t* key = batch.keys.data();
    const std::uint8_t* secret = batch.secrets.data();
    Bytes out(346), shared(16), public_key(330), secret_key(374);
    EXPECT_EQ(esidh_derive(c, ESIDH_ALICE, secret, Batch::secret_size, key, 330, out.data(), 110), status);
    EXPECT_EQ(esidh_derive_batch(c, ESIDH_ALICE, 1, secret, Batch::secret_size, key, 330, out.data(), 110),
              status);
    EXPECT_EQ(esidh_kem_encaps(c, key, 330, out.data(), 346, shared.data(), 16), status);
    ASSERT_EQ(esidh_kem_keygen(c, public_key.data(), 330, secret_key.data(), 374), ESIDH_OK);
    secret_key[20] ^= 1;
    EXPECT_EQ(esidh_kem_decaps(c, secret_key.data(), 374, out.data(), 346, shared.data(), 16), status);
    esidh_close(c);
  }
}

TEST(Kem, PassesOnWhatTheCallersGeneratorThrows) {
  Context context(Parameters::load("p434"), team_of(1));
  const auto empty = [](std::span<std::uint8_t> /*out*/) { throw std::out_of_range("no more seeds"); };
  EXPECT_THROW(Kem(context).keygen(empty), std::out_of_range);
  EXPECT_THROW(Kem(context).encapsulate(Bytes(330), empty), std::out_of_range);
}

}  // namespace
}  // namespace esidh::test
