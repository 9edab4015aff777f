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
  /// One thread on generated code gets every case. So do all others in a long run; otherwise the protocols
  /// share them out.
  void expect_answers(int threads, Backend backend) {
    const Protocol& protocol = GetParam();
    Context context(parameters_, team_of(threads, protocol.variant, protocol.schedule, backend));
    EXPECT_EQ(context.options().variant, protocol.variant);
    EXPECT_EQ(context.options().schedule, protocol.schedule);
    EXPECT_TRUE(context.options().backend == backend || backend == Backend::automatic);
    EXPECT_TRUE(reproduces(
        context,
        (threads == 1 && backend != Backend::portable) || is_long_run() ? answers_ : every_third_case(),
        threads));
  }

 private:
  [[nodiscard]] Answers every_third_case() const {
    Answers some;
    for (std::size_t i = GetParam().index / 3 % 3; i < answers_.agreements.size(); i += 3) {
      const KnownAgreement& known = answers_.agreements[i];
      some.agreements.push_back({some.keys.size(), some.keys.size() + 1, known.shared});
      some.keys.push_back(answers_.keys[known.alice]);
      some.keys.push_back(answers_.keys[known.bob]);
    }
    return some;
  }

  Parameters parameters_ = Parameters::load(GetParam().set);
  Answers answers_ = builtin_answers(GetParam().set);
};

TEST_P(KnownAnswers, MatchOnAdxWithOneThreadAndWithATeam) {
  if (!cpu_runs(Backend::adx)) GTEST_SKIP() << "/proc/cpuinfo does not list adx and bmi2";
  expect_answers(1, Backend::adx);
  if (GetParam().index % 2 == 0 || is_long_run()) expect_answers(2 + GetParam().index % 7, Backend::adx);
}

TEST_P(KnownAnswers, MatchInLanesWithOneThread) {
  if (!cpu_runs(Backend::avx2)) GTEST_SKIP() << "/proc/cpuinfo does not list avx2 and fma";
  expect_answers(1, Backend::avx2);
}

TEST_P(KnownAnswers, MatchOnIfmaWithOneThread) {
  if (!cpu_runs(Backend::ifma)) GTEST_SKIP() << "/proc/cpuinfo does not list avx512ifma and avx512vl";
  for (const Backend backend : {Backend::ifma, Backend::ifma256}) expect_answers(1, backend);
}

TEST_P(KnownAnswers, MatchWithTeamsOfTwoToEight) {
  for (const int threads : team_sizes(GetParam().index)) expect_answers(threads, Backend::automatic);
}

// The portable back end is the slow one, so the protocols share out its teams.
TEST_P(KnownAnswers, MatchOnPortableWithTeamsOfOneToEight) {
  const int turn = 1 + GetParam().index * 3 % 8;
  for (int threads = 1; threads <= 8; ++threads) {
    if (threads == turn || is_long_run()) expect_answers(threads, Backend::portable);
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, KnownAnswers, ::testing::ValuesIn(every_protocol()), [](const auto& test) {
  return test.param.set + "_" + label(to_string(test.param.variant)) + "_" +
         label(to_string(test.param.schedule));
});

}  // namespace
}  // namespace esidh::test
