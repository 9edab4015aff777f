// The library on ifma. The answers are PARI/GP's and SIKE's.

#include <pthread.h>

#include "tests/emulator/emulator.hpp"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

class Ifma : public ::testing::Test {
 protected:
  void SetUp() override {
    if (emulator::mode() == emulator::Mode::unable) GTEST_SKIP() << emulator::why_unable;
  }

  void TearDown() override {
    const bool has_emulated = emulator::counts().ifma > before_.ifma;
    EXPECT_EQ(has_emulated, emulator::mode() == emulator::Mode::emulated);
  }

 private:
  emulator::Counts before_ = emulator::counts();
};

Options on_ifma(const std::string& words) {
  return Options::parse((words.starts_with("backend=") ? "" : "backend=ifma ") + words + " oversubscribe=1");
}

/// The last known exchange of a set, whose secrets are no edge cases.
void expect_last_answer(const std::string& set, const std::string& words) {
  const Answers all = builtin_answers(set);
  const KnownAgreement& last = all.agreements.back();
  Context context(Parameters::load(set), on_ifma(words));
  EXPECT_TRUE(reproduces(context, {{all.keys[last.alice], all.keys[last.bob]}, {{0, 1, last.shared}}},
                         context.options().cores));
}

Parameters small_set(const std::string& name) {
  return Parameters::load(data_path("params/sets/" + name + ".json").string());
}

/// PARI/GP's last exchange on a set of tests/params. Its curves are other models than the library's, so the
/// keys must be those of the portable back end.
void expect_pari_answer(const std::string& set, const std::string& words) {
  SCOPED_TRACE(set + " " + words);
  const auto known = read_json(data_path("params/answers/" + set + ".json"));
  Options options = on_ifma("cores=1 " + words);
  Context context(small_set(set), options);
  options.backend = Backend::portable;
  Context portable(small_set(set), options);
  Answers answers{{}, {{0, 1, from_hex(known.at("shared").back().back())}}};
  for (const Role role : {Role::alice, Role::bob}) {
    const Bytes secret = to_bytes(integer_of(known.at(std::string(to_string(role)) + "_secrets").back()));
    answers.keys.push_back({role, secret, portable.keygen(role, Secret(secret))});
  }
  EXPECT_TRUE(reproduces(context, answers, options.cores));
}

TEST_F(Ifma, GivesTheKnownAnswersOnOneCore) { expect_last_answer("p434", "cores=1"); }

TEST_F(Ifma, GivesTheKnownAnswersOnTwoCores) { expect_last_answer("p434", "cores=2"); }

TEST_F(Ifma, GivesTheKnownAnswersInFourLanes) { expect_last_answer("p434", "backend=ifma256 cores=1"); }

TEST_F(Ifma, GivesTheKnownAnswersInFullAndPartBatches) {
  Context context(Parameters::load("p434"), on_ifma("cores=1"));
  constexpr std::size_t count = 8 + 4 + 2;
  for (const Role role : {Role::alice, Role::bob}) {
    const Batch batch("p434", role, count);
    Bytes keys(batch.keys.size()), shared(batch.shared.size());
    EXPECT_TRUE(context.keygen_batch(role, count, batch.secrets, keys).empty());
    EXPECT_TRUE(context.derive_batch(role, count, batch.secrets, batch.peer_keys, shared).empty());
    EXPECT_EQ(keys, batch.keys);
    EXPECT_EQ(shared, batch.shared);
  }
}

TEST_F(Ifma, AgreesWithPariOnEachVariant) {
  for (const char* set : {"bob_3_7", "bob_three_primes", "both_mixed", "twist_both"}) {
    for (const Variant variant : small_set(set).variants())
      expect_pari_answer(set, "variant=" + std::string(to_string(variant)));
  }
  expect_pari_answer("bob_3_7", "variant=parallel cores=3 schedule=per-curve");
}

TEST_F(Ifma, AgreesWithPariOnEachModel) {
  for (const Model model : {Model::edwards, Model::edwards_montgomery_ladder, Model::hybrid})
    expect_pari_answer("bob_3_7", "schedule=per-curve model=" + std::string(to_string(model)));
}

TEST_F(Ifma, AgreesWithPariOnLargeDegrees) {
  for (const char* set : {"bob_127", "bob_large"}) expect_pari_answer(set, "");
}

TEST_F(Ifma, AgreesWithPariOnEachShapeOfPrime) {
  for (const char* set : {"toy_431", "no_zero_limb", "spare_0", "top_limb_1_bit", "limbs_13"})
    expect_pari_answer(set, "");
}

TEST_F(Ifma, AgreesWithPariOnCompressedKeys) { expect_pari_answer("bob_3_7", "compress=1"); }

TEST_F(Ifma, CompressesAKnownKey) {
  const auto known = read_json(data_path("vectors/compressed.json")).at("cases").at(0);
  Context context(Parameters::load(known.at("params").get<std::string>()), on_ifma("cores=1 compress=1"));
  EXPECT_EQ(context.keygen(Role::alice, Secret(to_bytes(integer_of(known.at("alice_secret"))))),
            from_hex(known.at("alice_public")));
}

// The frames of a formula grow with the lanes, and the pairings call them from deep frames of their own.
TEST_F(Ifma, TakesItsLongestPrimeOnTheLeastStack) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // The thread's own data and the test's frames lie on that stack too.
  pthread_attr_setstacksize(&attributes, std::size_t{112 + 4} << 10);
  pthread_t thread{};
  const auto work = [](void* given) -> void* {
    Context& context = *static_cast<Context*>(given);
    const Bytes key = context.keygen(Role::alice, Secret(Bytes{2}));
    EXPECT_NO_THROW(context.derive(Role::bob, Secret(Bytes{3}), key));
    return nullptr;
  };
  Context context(small_set("bits_1536"), on_ifma("cores=1 compress=1"));
  ASSERT_EQ(pthread_create(&thread, &attributes, work, &context), 0);
  pthread_join(thread, nullptr);
}

TEST_F(Ifma, AcceptsAKnownKeyAndRefusesADamagedOne) {
  Context context(Parameters::load("p434"), on_ifma("cores=1"));
  KnownKey key = builtin_answers("p434").keys.back();
  EXPECT_NO_THROW(context.validate(key.owner, key.public_key));
  key.public_key[0] ^= 1;
  EXPECT_THROW(context.validate(key.owner, key.public_key), Error);
}

}  // namespace
}  // namespace esidh::test
