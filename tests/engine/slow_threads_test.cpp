// The public API, while some threads of the team are slow on purpose.

#include "parallel/timing/handicap.hpp"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

class SlowThreads : public testing::TestWithParam<int> {
 protected:
  /// Slows each thread in turn, the caller too, and then all but the last.
  static void under_each_handicap(const std::function<void()>& check) {
    for (int slow = 0; slow <= GetParam(); ++slow) {
      std::vector<double> factors(GetParam() - 1, 2);
      if (slow < GetParam()) (factors = std::vector<double>(GetParam(), 1))[slow] = 1.6 + slow;
      SCOPED_TRACE(testing::PrintToString(factors));
      const parallel::Handicap handicap(factors);
      check();
    }
  }

  /// A few of the known answers keep this quick.
  static Answers few_answers(const std::string& set) {
    const Answers all = builtin_answers(set);
    const auto& [alice, bob, shared] = all.agreements.back();
    return {{all.keys[alice], all.keys[bob]}, {{0, 1, shared}}};
  }
};

TEST_P(SlowThreads, GiveTheKnownAnswersOfAnExchange) {
  const Answers answers = few_answers("p443");
  Context context(Parameters::load("p443"), team_of(GetParam(), Variant::parallel));
  under_each_handicap([&] {
    EXPECT_TRUE(reproduces(context, answers, GetParam()));
    for (const int own : {0, 1}) {
      const KnownKey& key = answers.keys[own];
      Bytes public_key(key.public_key.size()), shared(context.shared_size());
      context.respond(key.owner, key.secret, answers.keys[1 - own].public_key, public_key, shared);
      EXPECT_EQ(public_key, key.public_key);
      EXPECT_EQ(shared, answers.agreements[0].shared);
      EXPECT_NO_THROW(context.validate(key.owner, key.public_key));
    }
  });
}

TEST_P(SlowThreads, CompressKeysAsOneCoreDoesAndGiveTheKnownSharedSecret) {
  Answers answers = few_answers("p434");
  Context alone(Parameters::load("p434"), {.cores = 1, .compress = true});
  for (KnownKey& key : answers.keys) key.public_key = alone.compress(key.owner, key.public_key);
  Context context(alone.parameters(), {.cores = GetParam(), .oversubscribe = true, .compress = true});
  under_each_handicap([&] { EXPECT_TRUE(reproduces(context, answers, GetParam())); });
}

/// Runs `work` until the context has run alone, or has not. The limit only keeps a fault from hanging.
bool comes_to_run(bool alone, const Context& context, const std::function<void()>& work) {
  for (int run = 0; run < 100'000 && !testing::Test::HasFailure(); ++run) {
    work();
    if ((context.threads_used() == 1) == alone) return true;
  }
  return false;
}

TEST_P(SlowThreads, MakeATeamFallBackToOneCoreAndTryMoreAgain) {
  const Answers answers = few_answers("p434");
  const KnownKey& key = answers.keys[0];
  Context context(Parameters::load("p434"), {.cores = GetParam(), .oversubscribe = true, .fallback = true});
  const std::vector<std::function<void()>> jobs{
      [&] { EXPECT_EQ(context.keygen(key.owner, Secret(key.secret)), key.public_key); },
      [&] {
        Bytes public_key(key.public_key.size()), shared(context.shared_size());
        context.respond(key.owner, key.secret, answers.keys[1].public_key, public_key, shared);
        EXPECT_EQ(public_key, key.public_key);
        EXPECT_EQ(shared, answers.agreements[0].shared);
      },
      [&] {
        Bytes secrets = key.secret, keys(2 * key.public_key.size());
        secrets.insert(secrets.end(), key.secret.begin(), key.secret.end());
        EXPECT_TRUE(context.keygen_batch(key.owner, 2, secrets, keys).empty());
        EXPECT_TRUE(std::equal(key.public_key.rbegin(), key.public_key.rend(), keys.rbegin()));
      }};
  EXPECT_TRUE(context.notices().empty());
  for (const std::function<void()>& job : jobs) {
    {
      const parallel::Handicap handicap({1, 30});
      EXPECT_TRUE(comes_to_run(/*alone=*/true, context, job));
    }
    // On fewer real cores than threads, the whole team need not be tried.
    EXPECT_TRUE(comes_to_run(/*alone=*/false, context, job));
  }
  ASSERT_EQ(context.notices().size(), 1);
  EXPECT_TRUE(context.notices()[0].starts_with("the team fell back to 1 of"));
}

TEST(Fallback, IsTheDefaultOnlyOfTheScheduleThatAdapts) {
  const auto falls_back = [](const std::string& words) {
    const auto [options, workbench] = Workbench::parse("cores=1 " + words);
    return Context(Parameters::load("p434"), options, workbench).options().fallback.value();
  };
  for (const char* words : {"", "schedule=static fallback=1"}) EXPECT_TRUE(falls_back(words)) << words;
  for (const char* words :
       {"fallback=0", "oversubscribe=1", "schedule=static", "schedule=per-curve", "without=adapting"})
    EXPECT_FALSE(falls_back(words)) << words;
}

INSTANTIATE_TEST_SUITE_P(Teams, SlowThreads, testing::Values(2, 3, 5), testing::PrintToStringParamName());

}  // namespace
}  // namespace esidh::test
