#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

struct Protocol {
  std::string set;
  Variant variant;
  Schedule schedule;
  /// Its place in the list.
  int index;
};

std::vector<Protocol> every_protocol() {
  std::vector<Protocol> protocols;
  const auto add = [&](const char* set, Variant variant) {
    for (const Schedule schedule : {Schedule::graph, Schedule::per_curve, Schedule::fork_join}) {
      protocols.push_back({set, variant, schedule, static_cast<int>(protocols.size())});
    }
  };
  for (const char* set : {"p434", "p503", "p610", "p751"}) add(set, Variant::sidh);
  for (const char* set : {"p443", "p508", "p628", "p765"}) {
    for (const Variant variant : {Variant::naive, Variant::parallel, Variant::crt}) add(set, variant);
  }
  return protocols;
}

class KnownAnswers : public ::testing::TestWithParam<Protocol> {
 protected:
  void expect_every_case(int threads, Backend backend) {
    const Protocol& protocol = GetParam();
    Context context(parameters_, team_of(threads, protocol.variant, protocol.schedule, backend));
    EXPECT_EQ(context.options().variant, protocol.variant);
    EXPECT_EQ(context.options().schedule, protocol.schedule);
    EXPECT_TRUE(context.options().backend == backend || backend == Backend::automatic);
    EXPECT_TRUE(reproduces(context, answers_, threads));
  }

 private:
  Parameters parameters_ = Parameters::load(GetParam().set);
  Answers answers_ = builtin_answers(GetParam().set);
};

TEST_P(KnownAnswers, MatchOnAdxWithOneThreadAndWithATeam) {
  if (!cpu_runs(Backend::adx)) GTEST_SKIP() << "/proc/cpuinfo does not list adx and bmi2";
  expect_every_case(1, Backend::adx);
  expect_every_case(2 + GetParam().index % 7, Backend::adx);
}

TEST_P(KnownAnswers, MatchInLanesWithOneThread) {
  if (!cpu_runs(Backend::avx2)) GTEST_SKIP() << "/proc/cpuinfo does not list avx2 and fma";
  expect_every_case(1, Backend::avx2);
}

TEST_P(KnownAnswers, MatchWithTeamsOfTwoToEight) {
  for (const int threads : team_sizes(GetParam().index)) expect_every_case(threads, Backend::automatic);
}

// The portable back end is the slow one, so the protocols share out its teams.
TEST_P(KnownAnswers, MatchOnPortableWithTeamsOfOneToEight) {
  const int turn = 1 + GetParam().index * 3 % 8;
  for (int threads = 1; threads <= 8; ++threads) {
    if (threads == turn || is_long_run()) expect_every_case(threads, Backend::portable);
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, KnownAnswers, ::testing::ValuesIn(every_protocol()), [](const auto& test) {
  return test.param.set + "_" + label(to_string(test.param.variant)) + "_" +
         label(to_string(test.param.schedule));
});

}  // namespace
}  // namespace esidh::test
