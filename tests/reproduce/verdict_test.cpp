#include "reproduce/verdict.hpp"

#include <gtest/gtest.h>

#include "reproduce/readings.hpp"

namespace esidh::reproduce {
namespace {

Judgement judged(double claimed, double value, double low, double high,
                 Assertion assertion = Assertion::size) {
  return judge(claimed, {.measured = bench::Estimate{value, bench::Interval{low, high}}, .seconds = 10},
               assertion);
}

TEST(Verdict, NeedsTheWholeIntervalOnOneSideOfTheBandsEdge) {
  EXPECT_EQ(judged(1.30, 1.26, 1.24, 1.28).verdict, Verdict::reproduced);
  EXPECT_EQ(judged(1.30, 1.25, 1.23, 1.27).verdict, Verdict::inconclusive);
  EXPECT_EQ(judged(1.30, 1.21, 1.19, 1.23).verdict, Verdict::not_observed);
  EXPECT_EQ(judged(1.30, 1.40, 1.37, 1.42).verdict, Verdict::not_observed);
  EXPECT_EQ(judged(1.118, 0.961, 0.8, 1.2).verdict, Verdict::inconclusive);
}

TEST(Verdict, IsNeverMadeReproducedByAWiderInterval) {
  for (const double claimed : {0.8, 0.99, 1.02, 1.04, 1.118, 1.5}) {
    for (int percent = 70; percent <= 160; ++percent) {
      const double value = percent / 100.0;
      bool narrower_is_reproduced = true;
      for (const double reach : {0.0, 0.005, 0.02, 0.05, 0.3}) {
        const bool reproduced =
            judged(claimed, value, value - reach, value + reach).verdict == Verdict::reproduced;
        EXPECT_TRUE(narrower_is_reproduced || !reproduced) << claimed << ' ' << value << ' ' << reach;
        narrower_is_reproduced = reproduced;
      }
    }
  }
}

TEST(Verdict, DoesNotReproduceAGainOfOverThreePercentWithoutAMeasuredGain) {
  EXPECT_EQ(judged(1.035, 1.0, 0.999, 1.001).verdict, Verdict::not_observed);
  EXPECT_EQ(judged(1.035, 1.03, 0.999, 1.06).verdict, Verdict::inconclusive);
  EXPECT_EQ(judged(1.035, 1.03, 1.025, 1.035).verdict, Verdict::reproduced);
  EXPECT_EQ(judged(1 / 1.035, 1.0, 0.999, 1.001).verdict, Verdict::not_observed);
}

TEST(Verdict, AsksForTheDirectionOfASmallGainOnlyIfThatIsTheClaim) {
  EXPECT_EQ(judged(1.012, 0.995, 0.99, 0.999).verdict, Verdict::reproduced);
  EXPECT_EQ(judged(1.012, 0.995, 0.99, 0.999, Assertion::direction).verdict, Verdict::not_observed);
  EXPECT_EQ(judged(1.012, 1.01, 1.008, 1.012, Assertion::direction).verdict, Verdict::reproduced);
}

// The band of 2.1 starts at 2. An interval that reaches 0.15 must shrink to 0.05: nine times the rounds.
TEST(Verdict, GivesTheTimeThatWouldSettleIt) {
  EXPECT_NEAR(judged(2.1, 2.05, 1.9, 2.1).seconds_to_settle, 90, 1e-6);
}

TEST(Verdict, NeverRestsOnEvidenceWithoutAMeasurementOrOnTooFewRounds) {
  EXPECT_EQ(judge(1.41, {.counted = 1.41, .planned = 1.41}, Assertion::size).verdict,
            Verdict::needs_more_cores);
  EXPECT_EQ(judge(1.41, {.measured = bench::Estimate{1.41}}, Assertion::size).verdict, Verdict::inconclusive);
  const Evidence few{.measured = bench::Estimate{1.41, bench::Interval{1.4, 1.42}}, .shortfall = 2};
  EXPECT_EQ(judge(1.41, few, Assertion::size).verdict, Verdict::inconclusive);
}

/// One core takes 300 in each of 12 rounds. A team takes 200 in the first five, and 280 once its second core
/// is slow.
bench::Results run_with_a_team(int threads) {
  const auto row = [](int cores, const bench::Samples& times, double planned) {
    return bench::Row{.contestant = {.params = "p", .cores = cores, .job = bench::Job::chain},
                      .threads = cores,
                      .samples_ns = {times},
                      .builtin_ns = {planned}};
  };
  const auto five_then = [](double first, double later) {
    bench::Samples samples(12, later);
    std::fill_n(samples.begin(), 5, first);
    return samples;
  };
  const bench::Samples alone(12, 300);
  bench::Results run{.rows = {row(1, alone, 400), row(2, five_then(200, 280), 200)}, .seconds = 10};
  run.rows[1].threads = threads;
  run.rows[1].control = {.cpus = {0, 1},
                         .cores_ns = {alone, five_then(300, 480)},
                         .alone_ns = alone,
                         .crossing_ns = bench::Samples(12, 50)};
  return run;
}

TEST(Evidence, TakesATeamInItsCleanRounds) {
  const bench::Results run = run_with_a_team(2);
  const Reading one{&run, &run.rows.front()};
  const Reading two{&run, &run.rows.back()};
  EXPECT_DOUBLE_EQ(time_ratio(one, two).measured.value().value, 1.5);
  EXPECT_DOUBLE_EQ(time_ratio(two, one).measured.value().value, 1 / 1.5);
  EXPECT_DOUBLE_EQ(time_ratio(two, two).measured.value().value, 1);
}

/// Two rows on one core, of which the second always takes 1.5 times as long.
bench::Results steady_run(std::size_t rounds) {
  const auto row = [&](const char* name, double time) {
    return bench::Row{.contestant = {.params = name, .cores = 1, .job = bench::Job::chain},
                      .threads = 1,
                      .samples_ns = {bench::Samples(rounds, time)}};
  };
  return {.rows = {row("fast", 200), row("slow", 300)}, .seconds = 10};
}

/// The verdicts on a true claim about that run, and on a false one.
std::pair<Verdict, Verdict> verdicts_from(const bench::Results& run) {
  const Evidence evidence = time_ratio({&run, &run.rows.back()}, {&run, &run.rows.front()});
  return {judge(1.5, evidence, Assertion::size).verdict, judge(2, evidence, Assertion::size).verdict};
}

TEST(Verdict, IsNotGivenByARunWithAWarning) {
  constexpr std::pair none{Verdict::inconclusive, Verdict::inconclusive};
  EXPECT_EQ(verdicts_from(steady_run(10)), std::pair(Verdict::reproduced, Verdict::not_observed));
  EXPECT_EQ(verdicts_from(steady_run(9)), none);

  bench::Results busy = steady_run(100);
  busy.intruders = {{0, 20, "make"}};
  EXPECT_EQ(verdicts_from(busy), none);

  bench::Results unsteady = steady_run(100);
  for (bench::Row& row : unsteady.rows) std::fill_n(row.samples_ns[0].begin(), 50, 2 * row.samples_ns[0][0]);
  EXPECT_EQ(verdicts_from(unsteady), none);

  // The cores of this team are unequal in 7 rounds of 12, and the other 5 give the claimed ratio exactly.
  const bench::Results unequal = run_with_a_team(2);
  const Evidence evidence = time_ratio({&unequal, &unequal.rows.front()}, {&unequal, &unequal.rows.back()});
  EXPECT_EQ(judge(1.5, evidence, Assertion::size).verdict, Verdict::inconclusive);
}

TEST(Verdict, BlamesABusyMachineAndNotTheFewRoundsThatItLeft) {
  bench::Results run = steady_run(6);
  const auto judgement = [&] {
    return judge(1.5, time_ratio({&run, &run.rows.back()}, {&run, &run.rows.front()}), Assertion::size);
  };
  EXPECT_EQ(judgement().cause, Fault::short_run);
  EXPECT_GT(judgement().seconds_to_settle, run.seconds);
  EXPECT_NE(doubts_of(run).warnings.at(0).find("measure"), std::string::npos);

  run.intruders = {{0, 20, "make"}};
  EXPECT_EQ(judgement().cause, Fault::busy_machine);
  EXPECT_EQ(judgement().seconds_to_settle, 0);
  EXPECT_NE(doubts_of(run).warnings.at(0).find("'make'"), std::string::npos);
  for (const std::string& warning : doubts_of(run).warnings)
    EXPECT_EQ(warning.find("measure"), std::string::npos) << warning;

  EXPECT_EQ(doubts_of(run_with_a_team(2)).fault, Fault::unequal_cores);
}

TEST(Evidence, TakesAPeersTeamInItsCleanRoundsWithOrWithoutItsRowOnOneCore) {
  bench::Results run = run_with_a_team(2);
  for (const double time : {400, 250}) {
    bench::Row team = run.rows[1];
    team.contestant.peer = "team.so";
    team.samples_ns[0].assign(12, 1000);
    std::fill_n(team.samples_ns[0].begin(), 5, time);
    run.rows.push_back(team);
  }
  EXPECT_DOUBLE_EQ(time_ratio({&run, &run.rows[2]}, {&run, &run.rows[3]}).measured.value().value, 1.6);

  run.rows.push_back({.contestant = {.params = "p", .peer = "alone.so", .job = bench::Job::chain},
                      .samples_ns = {bench::Samples(12, 500)}});
  EXPECT_DOUBLE_EQ(
      time_ratio(peer_in(run, "p", 1).value(), peer_in(run, "p", 2).value()).measured.value().value, 1.25);
  EXPECT_FALSE(peer_in(run, "p", 3));
}

TEST(Evidence, HasOnlyThePlanForARowThatRanOnFewerThreadsThanItsCores) {
  const bench::Results run = run_with_a_team(1);
  const Evidence evidence = time_ratio({&run, &run.rows.front()}, {&run, &run.rows.back()});
  EXPECT_FALSE(evidence.measured);
  EXPECT_EQ(evidence.planned, 2.0);
}

TEST(Evidence, SimulatesMoreCoresFromTheMeasuredRatioOnOne) {
  const auto row = [](const char* set, int cores, double measured, double predicted) {
    return bench::Row{
        .contestant = {.params = set, .cores = cores, .job = bench::Job::chain},
        .threads = cores == 1 ? 1 : 0,
        .samples_ns = std::vector<bench::Samples>(cores == 1 ? 1 : 0, bench::Samples(12, measured)),
        .predicted_ns = {predicted},
        .builtin_ns = {100}};
  };
  // The second set is measured to be half as fast, and gains 4 from eight cores where the first gains 3.
  const bench::Results run{
      .rows = {row("p", 1, 300, 330), row("p", 8, 0, 110), row("q", 1, 600, 400), row("q", 8, 0, 100)},
      .seconds = 10};
  const render::Cell cell = cell_of(time_ratio({&run, &run.rows[1]}, {&run, &run.rows[3]}));
  EXPECT_EQ(cell.source, render::Source::simulated);
  EXPECT_DOUBLE_EQ(cell.value.value(), 0.5 * 4 / 3);
}

}  // namespace
}  // namespace esidh::reproduce
