#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

using enum Error::Kind;

TEST(Options, AreReadFromWords) {
  const Options options = Options::parse(
      " cores=3  variant=crt schedule=per-curve backend=portable model=montgomery oversubscribe=1");
  EXPECT_EQ(options.cores, 3);
  EXPECT_EQ(options.variant, Variant::crt);
  EXPECT_EQ(options.schedule, Schedule::per_curve);
  EXPECT_EQ(options.backend, Backend::portable);
  EXPECT_TRUE(options.oversubscribe);
}

TEST(Options, ThatAreUnknownOrMalformedAreNamedInTheError) {
  const std::vector<std::pair<std::string, std::string>> cases = {{"colour=red", "colour"},
                                                                  {"variant=fast", "fast"},
                                                                  {"schedule=greedy", "greedy"},
                                                                  {"backend=neon", "neon"},
                                                                  {"model=hessian", "hessian"},
                                                                  {"cores", "cores"},
                                                                  {"cores=", "cores"},
                                                                  {"cores=two", "two"},
                                                                  {"cores=2x", "2x"},
                                                                  {"cores=-1", "cores"},
                                                                  {"cores=65", "64"},
                                                                  {"cores=4294967298", "cores"},
                                                                  {"oversubscribe=maybe", "maybe"}};
  for (const auto& bad : cases) {
    EXPECT_TRUE(fails_with(bad_input, bad.second, [&] { Options::parse(bad.first); })) << bad.first;
  }
}

TEST(Options, NameRolesInAnyLetterCase) {
  EXPECT_EQ(parse_role("Alice"), Role::alice);
  EXPECT_EQ(parse_role("BOB"), Role::bob);
  EXPECT_TRUE(fails_with(bad_input, "carol", [] { parse_role("carol"); }));
  EXPECT_TRUE(fails_with(bad_input, "alice", [] { parse_role("two\nlines"); }));
}

TEST(Options, WithCoresOutOfRangeDoNotOpen) {
  const Parameters parameters = Parameters::load("p434");
  for (const int cores : {-1, Options::max_cores + 1}) {
    EXPECT_TRUE(fails_with(bad_input, "cores", [&] { const Context context(parameters, {.cores = cores}); }));
  }
}

TEST(Options, WithAVariantThatDoesNotFitThePrimeNameOneThatDoes) {
  const auto open = [](const char* set, Variant variant) {
    return [=] { const Context context(Parameters::load(set), team_of(1, variant)); };
  };
  for (const Variant variant : {Variant::naive, Variant::parallel, Variant::crt}) {
    EXPECT_TRUE(fails_with(bad_input, "sidh", open("p434", variant)));
  }
  EXPECT_TRUE(fails_with(bad_input, "crt", open("p443", Variant::sidh)));
}

TEST(Options, LeftAutomaticAreSettledByOpening) {
  const Options options = Context(Parameters::load("p443")).options();
  EXPECT_NE(options.variant, Variant::automatic);
  EXPECT_NE(options.variant, Variant::sidh);
  EXPECT_GE(options.cores, 1);
}

TEST(Options, TakeTheTunedBackEndAndLanesOnlyWhereTheyWin) {
  const Backend scalar = cpu_runs(Backend::adx) ? Backend::adx : Backend::portable;
  EXPECT_EQ(Context(Parameters::load("p751"), team_of(1)).options().backend,
            cpu_runs(Backend::avx2) ? Backend::avx2 : scalar);
  EXPECT_EQ(
      Context(Parameters::load(data_path("params/sets/toy_431.json").string()), team_of(1)).options().backend,
      scalar);
}

}  // namespace
}  // namespace esidh::test
