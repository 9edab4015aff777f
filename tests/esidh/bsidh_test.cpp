// The built-in B-SIDH sets, against the answers of sibc.

#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

class Bsidh : public ::testing::TestWithParam<int> {
 protected:
  std::string name_ = "bsidh-p" + std::to_string(GetParam());
  Parameters parameters_ = Parameters::load(name_);
  Answers answers_ = builtin_answers(name_);
};

// A quick run has one team for each set and back end, by turns.
TEST_P(Bsidh, MatchesKnownAnswersOnEachBackEndWithTeamsOfOneToFour) {
  int turn = GetParam() / 2;
  for (const Backend backend : {Backend::portable, Backend::adx, Backend::avx2, Backend::ifma}) {
    ++turn;
    for (int threads = 1; threads <= 4 && cpu_runs(backend); ++threads) {
      if (threads != 1 + turn % 4 && !is_long_run()) continue;
      Context context(parameters_, team_of(threads, Variant::automatic, Schedule::graph, backend));
      EXPECT_TRUE(reproduces(context, answers_, threads));
    }
  }
}

TEST_P(Bsidh, ValidatesEachKeyForItsOwnerAlone) {
  Context context(parameters_, team_of(1));
  for (const KnownKey& key : answers_.keys) {
    EXPECT_NO_THROW(context.validate(key.owner, key.public_key));
    EXPECT_TRUE(fails_with(Error::Kind::refused, "the points lie on the (curve|twist)", [&] {
      context.validate(key.owner == Role::alice ? Role::bob : Role::alice, key.public_key);
    }));
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Bsidh, ::testing::Values(237, 247, 253, 255, 257),
                         ::testing::PrintToStringParamName());

TEST(BsidhP247, MatchesKnownAnswersInEveryVariantAndSchedule) {
  const Parameters parameters = Parameters::load("bsidh-p247");
  for (const auto& [variant, schedule] : {std::pair{Variant::parallel, Schedule::static_graph},
                                          {Variant::crt, Schedule::per_curve},
                                          {Variant::naive, Schedule::fork_join},
                                          {Variant::naive, Schedule::per_curve_optimal},
                                          {Variant::naive, Schedule::list}}) {
    Context context(parameters, team_of(2, variant, schedule));
    EXPECT_TRUE(reproduces(context, builtin_answers("bsidh-p247"), 2));
  }
}

TEST(BsidhP247, RunsBatchesAndSike) {
  Context context(Parameters::load("bsidh-p247"), team_of(2));
  constexpr std::size_t count = 5;
  const Batch batch("bsidh-p247", Role::alice, count);
  Bytes keys(batch.keys.size());
  Bytes shared(batch.shared.size());
  EXPECT_TRUE(context.keygen_batch(Role::alice, count, batch.secrets, keys).empty());
  EXPECT_TRUE(context.derive_batch(Role::alice, count, batch.secrets, batch.peer_keys, shared).empty());
  EXPECT_EQ(keys, batch.keys);
  EXPECT_EQ(shared, batch.shared);

  Kem kem(context);
  const Kem::KeyPair pair = kem.keygen();
  const Kem::Encapsulation sent = kem.encapsulate(pair.public_key);
  EXPECT_TRUE(std::ranges::equal(kem.decapsulate(pair.secret_key.bytes(), sent.ciphertext).bytes(),
                                 sent.shared.bytes()));
}

}  // namespace
}  // namespace esidh::test
