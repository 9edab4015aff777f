#include "reproduce/findings.hpp"

#include <gtest/gtest.h>

namespace esidh::reproduce {
namespace {

Evidence exactly(double ratio, Fault fault = Fault::none) {
  return {.measured = bench::Estimate{ratio, bench::Interval{ratio, ratio}}, .doubts = {fault}};
}

Sheet sheet_with(const char* id, std::vector<Claim> claims) {
  Sheet sheet{{id, id}};
  sheet.claims = std::move(claims);
  return sheet;
}

TEST(Findings, CountAGroupAsItsLeaderAndARepeatedClaimOnce) {
  const Claim total{"total", 2, exactly(2)};
  const Claim part{"part", 2, exactly(3), Sense::cost, "total"};
  std::vector sheets{sheet_with("a", {part, total}), sheet_with("b", {total, {"eight cores", 2, {}}})};
  sheets[0].constants = {{"size", true}, {"count", false}};
  sheets[1].constants = {{"size", true}};
  EXPECT_EQ(independent_claims(sheets), (Tally{1, 0, 0, 1}));
  const auto [tally, finding, trust] = findings_of(sheets, std::array{Fault::none, Fault::none}, 2);
  EXPECT_EQ(tally,
            "Of 2 independent claims about speed, with our code 1 is reproduced and 1 needs more cores; of 2 "
            "counts and constants, 1 is reproduced and 1 is not observed.");
  EXPECT_EQ(finding, "Our figures depart from the published ones in a.");
  EXPECT_EQ(trust, "None of the 2 runs has a warning.");
}

TEST(Findings, LeadWithTheLargestMeasuredClaimThatHasTheAuthorsCode) {
  std::vector sheets{
      sheet_with("a", {{.label = "one", .published = 1.1, .ours = exactly(1), .statement = "this"},
                       {.label = "two", .published = 1.2, .ours = exactly(1.2), .statement = "that"},
                       {.label = "three", .published = 1.3, .ours = {}, .statement = "more"}})};
  EXPECT_EQ(findings_of(sheets, {}, 1)[1],
            "By the eSIDH paper, that; here our code measures 1.20 (reproduced).");
  sheets[0].claims[0].authors = exactly(1.11);
  const auto findings = findings_of(sheets, {}, 1);
  EXPECT_TRUE(findings[0].ends_with("; the eSIDH authors' code covers 1, of which 1 is reproduced."));
  EXPECT_EQ(findings[1],
            "By the eSIDH paper, this; here its authors' code measures 1.11 (reproduced) and ours 1.00 (not "
            "observed).");
}

TEST(Findings, QuoteNoFigureOfADisturbedRun) {
  const std::vector sheets{sheet_with(
      "a",
      {{.label = "one", .published = 1.1, .ours = exactly(8, Fault::unequal_cores), .statement = "this"}})};
  EXPECT_EQ(findings_of(sheets, {}, 1)[1],
            "By the eSIDH paper, this; here the run was too disturbed to tell.");
}

TEST(Findings, ClaimNothingFromABusyMachineAndSayWhy) {
  const std::vector sheets{sheet_with("a", {{"total", 2, exactly(3, Fault::busy_machine)}})};
  const auto [tally, finding, trust] =
      findings_of(sheets, std::array{Fault::busy_machine, Fault::none, Fault::short_run}, 3);
  EXPECT_EQ(tally, "Of 1 independent claim about speed, with our code 1 is inconclusive.");
  EXPECT_EQ(finding, "No figure was shown to depart from the published one.");
  EXPECT_EQ(
      trust,
      "No verdict comes from 2 of the 3 runs, since the machine was busy in 1 and the time was too short "
      "in 1; an interruption left 2 of 3 tables undone.");
}

TEST(Findings, TakeAnImpliedClaimOnlyIfNoTableHasIt) {
  std::vector sheets{sheet_with("figures", {}), sheet_with("claims", {{"one", 2, exactly(2)}})};
  sheets[0].implied = {{"one", 2, exactly(2)}, {"two", 2, exactly(2)}};
  adopt_implied_claims(sheets);
  ASSERT_EQ(sheets[0].claims.size(), 1);
  EXPECT_EQ(sheets[0].claims[0].label, "two");
}

}  // namespace
}  // namespace esidh::reproduce
