// The public API, while some threads of the team are slow on purpose.

#include "parallel/handicap.hpp"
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

INSTANTIATE_TEST_SUITE_P(Teams, SlowThreads, testing::Values(2, 3, 5), testing::PrintToStringParamName());

}  // namespace
}  // namespace esidh::test
