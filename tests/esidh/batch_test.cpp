#include "esidh/esidh.h"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

TEST(Batches, MatchKnownAnswersForAnyCountTeamAndBackEnd) {
  for (const auto& [set, options] :
       {std::pair{"p434", team_of(1)},
        {"p443", team_of(3)},
        {"p765", team_of(2)},
        {"p434", team_of(2, Variant::sidh, Schedule::per_curve, Backend::portable)}}) {
    Context context(Parameters::load(set), options);
    for (const std::size_t count : {0, 1, 2, 3, 4, 7, 8, 13}) {
      for (const Role role : {Role::alice, Role::bob}) {
        const Batch batch(set, role, count);
        Bytes keys(batch.keys.size()), shared(batch.shared.size());
        EXPECT_TRUE(context.keygen_batch(role, count, batch.secrets, keys).empty());
        EXPECT_TRUE(context.derive_batch(role, count, batch.secrets, batch.peer_keys, shared).empty());
        EXPECT_EQ(keys, batch.keys);
        EXPECT_EQ(shared, batch.shared);
      }
    }
  }
}

TEST(Batches, RunTheVariantThatOneCoreWouldChooseUnlessOneIsAskedFor) {
  const Parameters set = Parameters::load("p443");
  const Variant on_one_core = Context(set, team_of(1)).options().variant;
  const Context team(set, team_of(2, Variant::automatic, Schedule::per_curve));
  // The eSIDH paper's Table 1: crt is the cheapest on one core, and parallel on two.
  EXPECT_EQ(team.options().variant, Variant::parallel);
  EXPECT_EQ(team.batch_variant(), Variant::crt);
  EXPECT_EQ(Context(set, team_of(4)).batch_variant(), on_one_core);
  EXPECT_EQ(Context(set, team_of(2, Variant::naive)).batch_variant(), Variant::naive);
}

TEST(Batches, ReportEachBadItemByItsIndexAndSpoilNoOther) {
  Batch batch("p434", Role::bob, 9);
  std::fill_n(&batch.peer_keys[2 * 330], 330, 0xff);
  batch.secrets[8 * Batch::secret_size - 1] = 1;
  for (const int index : {2, 7}) std::fill_n(&batch.shared[index * 110], 110, 0);

  esidh_context* context = nullptr;
  ASSERT_EQ(esidh_open(&context, "p434", "cores=2 oversubscribe=1"), ESIDH_OK);
  Bytes shared(batch.shared.size(), 1);
  const auto derive = [&](std::size_t count, std::size_t shared_size) {
    return esidh_derive_batch(context, ESIDH_BOB, count, batch.secrets.data(), Batch::secret_size,
                              batch.peer_keys.data(), 330, shared.data(), shared_size);
  };
  EXPECT_EQ(derive(9, 110), ESIDH_REFUSED);
  EXPECT_TRUE(std::string(esidh_last_error()).starts_with("item 2 "));
  EXPECT_EQ(shared, batch.shared);
  for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(esidh_batch_error(context, i) != nullptr, i == 2 || i == 7);
  EXPECT_NE(std::string(esidh_batch_error(context, 7)).find("secret is out of range"), std::string::npos);

  EXPECT_EQ(derive(9, 109), ESIDH_BAD_INPUT);
  EXPECT_EQ(derive(SIZE_MAX / 2, 110), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_keygen_batch(context, ESIDH_BOB, 0, nullptr, 0, nullptr, 0), ESIDH_OK);
  EXPECT_EQ(esidh_batch_error(context, 2), nullptr);
  esidh_close(context);
}

// Eight items on one core fill the lanes of every back end, and five on two cores do not.
TEST(Batches, GiveTheBytesOfSingleCallsInEveryKindOfSetting) {
  for (const auto& [set, words, count] : {std::tuple{"p443", "cores=2 compress=1", 5},
                                          {"p751-bigmont", "cores=2 compress=1", 5},
                                          {"p443", "cores=1 compress=1", 8},
                                          {"p443", "cores=1 model=edwards", 8},
                                          {"p751-bigmont", "cores=1", 8},
                                          {"bsidh-p247", "cores=1", 8}}) {
    Options options = Options::parse(std::string(words) + " oversubscribe=1");
    if (cpu_runs(Backend::avx2) && !cpu_runs(Backend::ifma)) options.backend = Backend::avx2;
    Context context(Parameters::load(set), options);
    const Bytes peer_key = context.keygen(Role::bob, context.random_secret(Role::bob));
    std::array<Bytes, 4> all;  // Secrets, keys, the peer's keys and shared secrets.
    for (int i = 0; i < count; ++i) {
      const Secret secret = context.random_secret(Role::alice);
      const std::array own{Bytes(secret.bytes().begin(), secret.bytes().end()),
                           context.keygen(Role::alice, secret), peer_key,
                           context.derive(Role::alice, secret, peer_key)};
      for (std::size_t part = 0; part < all.size(); ++part)
        all.at(part).insert(all.at(part).end(), own.at(part).begin(), own.at(part).end());
    }
    Bytes keys(all[1].size()), shared(all[3].size());
    EXPECT_TRUE(context.keygen_batch(Role::alice, count, all[0], keys).empty());
    EXPECT_TRUE(context.derive_batch(Role::alice, count, all[0], all[2], shared).empty());
    EXPECT_EQ(keys, all[1]);
    EXPECT_EQ(shared, all[3]);
  }
}

}  // namespace
}  // namespace esidh::test
