#include <gtest/gtest.h>

#include <fstream>

#include "esidh/esidh.h"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

/// The tree that multiplies as little as any, and evaluates the most.
std::string slanted_tree(int leaves) {
  std::string list = "{";
  for (int split = 1; split < leaves; ++split) list += "1,";
  return list + "}";
}

TEST(Workbench, ReplacesThePlansAndNoByteOfAnExchangeOrABatch) {
  auto [options, workbench] = Workbench::parse(
      "cores=2 oversubscribe=1 without=combs costs=M=1,S=0.8 bob-strategy=" + slanted_tree(73) +
      slanted_tree(45));
  workbench.set("variant", data_path("../examples/larger-first.json").string());
  Context context(Parameters::load("p443"), options, workbench);
  EXPECT_EQ(context.options().variant, Variant::custom);
  EXPECT_TRUE(reproduces(context, builtin_answers("p443"), 2));

  const Batch batch("p443", Role::bob, 3);
  Bytes keys(batch.keys.size());
  EXPECT_TRUE(context.keygen_batch(Role::bob, 3, batch.secrets, keys).empty());
  EXPECT_EQ(keys, batch.keys);
}

TEST(Workbench, IsRefusedWhereItDoesNotFit) {
  const Parameters set = Parameters::load(data_path("params/sets/bob_3_7.json").string());
  const auto opening_fails = [&](const std::string& words, const std::string& cause) {
    return fails_with(Error::Kind::bad_input, cause, [&] {
      const auto [options, workbench] = Workbench::parse(words);
      const Context context(set, options, workbench);
    });
  };
  EXPECT_TRUE(opening_fails("alice-strategy={1}", "too short"));
  EXPECT_TRUE(opening_fails("strategy-in={1}", "one chain"));
  EXPECT_TRUE(opening_fails("without=luck", "luck"));
  EXPECT_TRUE(opening_fails("variant=absent.json", "absent.json"));
  EXPECT_TRUE(fails_with(Error::Kind::bad_input, "no variant file",
                         [&] { Context(set, {.variant = Variant::custom}); }));
}

TEST(Workbench, PlansWithAStoredCalibrationOfTheSamePrime) {
  Workbench workbench;
  workbench.set("costs", data_path("formats/1/profile.json").string());
  const Parameters toy = Parameters::load(data_path("params/sets/toy_431.json").string());
  Context calibrated(toy, {.cores = 2}, workbench);
  const Secret secret = calibrated.random_secret(Role::bob);
  EXPECT_EQ(calibrated.keygen(Role::bob, secret), Context(toy, {.cores = 1}).keygen(Role::bob, secret));
  std::ifstream file(data_path("formats/1/profile.json"));
  workbench.set("costs", std::string(std::istreambuf_iterator<char>(file), {}));
  EXPECT_TRUE(fails_with(Error::Kind::bad_input, "\"prime\" must be 2.216.3.137-1",
                         [&] { Context(Parameters::load("p434"), {}, workbench); }));
  EXPECT_TRUE(
      fails_with(Error::Kind::bad_input, "absent.json", [&] { workbench.set("costs", "absent.json"); }));
}

TEST(Workbench, TakesAValueWithBlanksInQuotes) {
  esidh_chain* chain = nullptr;
  EXPECT_EQ(esidh_chain_open(&chain, "431", "27", 0, R"(strategy-in="[2, 1]" cores="1")"), ESIDH_OK);
  esidh_chain_close(chain);
  EXPECT_TRUE(
      fails_with(Error::Kind::bad_input, "no closing quote", [] { Workbench::parse(R"(cores="1)"); }));
}

TEST(Workbench, ReachesTheCApiThroughItsOptionWords) {
  esidh_chain* chain = nullptr;
  EXPECT_EQ(esidh_chain_open(&chain, "431", "27", 0, "cores=1 strategy-in=[3,1]"), ESIDH_BAD_INPUT);
  EXPECT_NE(std::string(esidh_last_error()).find("entry 1"), std::string::npos);
  EXPECT_EQ(esidh_chain_open(&chain, "431", "27", 0, "cores=1 strategy-in=[2,1]"), ESIDH_OK);
  esidh_chain_close(chain);
}

}  // namespace
}  // namespace esidh::test
