// The estimators, on a made-up machine whose true ratios are known.

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <span>

#include "bench/results/changes.hpp"
#include "bench/results/warnings.hpp"
#include "support/generator.hpp"

namespace esidh::bench {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr double true_speedup = 1.7;
constexpr double true_rival_speedup = 0.97;
constexpr double neighbour_slowdown = 1.6;

/// Two cores. The team runs at the pace of the slower one, and a one-core job runs on the first.
struct Host {
  std::array<double, 2> disturbed{};  ///< The share of the time for which a neighbour slows each core.
  double drift = 0;                   ///< By this share, the whole machine gets slower over the run.
  double jitter = 0.02;               ///< The most that one sample is off by itself.
  double lasting = 0;  ///< The same for the rival alone, but it changes only about once a second.
  double far = 0;      ///< The share of the run for which the cores are far apart, which costs a team 15%.
  int rounds = 300;    ///< In 15 s.
};

/// The rows are a set on one core and on two, and its rival on one.
Results run_on(const Host& host, std::uint64_t seed) {
  support::Generator generator(seed);
  const auto uniform = [&] { return static_cast<double>(generator.below(1'000'000)) / 1e6; };
  const auto off_by = [&](double most) { return 1 + most * (2 * uniform() - 1); };
  const auto row = [](const char* name, bool extended, int cores) {
    return Row{.contestant = {.params = name, .extended = extended, .cores = cores},
               .threads = cores,
               .samples_ns = std::vector<Samples>(phases.size())};
  };
  Results results{.rows = {row("own", false, 1), row("own", false, 2), row("rival", true, 1)}, .seconds = 15};
  Control& control = results.rows[1].control;
  control = {.cpus = {4, 5}, .cores_ns = {{}, {}}};

  std::array<double, 2> slowdown{};
  double rivals_luck = 1;
  for (int round = 0; round < host.rounds; ++round) {
    const auto is_due = [&] { return round == 0 || uniform() < 0.05; };
    for (const int core : {0, 1}) {
      if (is_due()) slowdown.at(core) = uniform() < host.disturbed.at(core) ? neighbour_slowdown : 1;
    }
    if (is_due()) rivals_luck = off_by(host.lasting);
    const double work = 1e7 * (1 + host.drift * round / host.rounds);
    const bool is_far = round < host.far * host.rounds;
    const double speedup = true_speedup * (is_far ? 0.85 : 1);
    const std::array totals{work * slowdown[0], work * std::max(slowdown[0], slowdown[1]) / speedup,
                            work * slowdown[0] * rivals_luck / true_rival_speedup};
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const double phase = totals.at(i) * off_by(host.jitter) / 4;
      for (Samples& samples : results.rows[i].samples_ns) samples.push_back(phase);
    }
    for (const int core : {0, 1})
      control.cores_ns[core].push_back(work * slowdown.at(core) * off_by(host.jitter));
    control.crossing_ns.push_back(is_far ? 220 : 50);
    results.yardstick_ns.push_back(work * slowdown[0]);
  }
  control.alone_ns = results.rows[0].totals_ns();
  return results;
}

bool holds(const Estimate& estimate, double truth) {
  return estimate.interval.value().low <= truth && truth <= estimate.interval.value().high;
}

std::vector<std::string> doubts_on(const Host& host) {
  const Results results = run_on(host, 1);
  return doubts_about(results, summarise(results));
}

TEST(SharedHost, ASlowSecondCoreLeavesTheSpeedUpOnEqualCoresTrue) {
  int with_a_figure = 0;
  int covered = 0;
  int raw_figure_is_far_off = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Comparison speedup = summarise(run_on({.disturbed = {0.3, 0.7}}, seed))[1].value().speedup.value();
    raw_figure_is_far_off += speedup.ratio.value < 1.2 ? 1 : 0;
    if (!speedup.on_equal_cores) continue;
    ++with_a_figure;
    EXPECT_NEAR(speedup.on_equal_cores->value, true_speedup, 0.03 * true_speedup) << seed;
    covered += holds(*speedup.on_equal_cores, true_speedup) ? 1 : 0;
  }
  EXPECT_GE(with_a_figure, 85);
  EXPECT_GE(covered, 0.9 * with_a_figure);
  EXPECT_GE(raw_figure_is_far_off, 30);
}

TEST(SharedHost, APeerThatFeelsANeighbourLessGetsARatioForEachStateOfTheHost) {
  Results results = run_on({.disturbed = {0.5, 0}}, 3);
  // The peer takes twice our undisturbed time, whatever the neighbour does.
  results.rows[2].contestant = {.params = "own", .cores = 1, .peer = "peer.so"};
  for (Samples& samples : results.rows[2].samples_ns) std::ranges::fill(samples, 2e7 / 4);
  const Comparison peer = summarise(results)[0].value().peers.at(0);
  EXPECT_NEAR(peer.when_quiet.value().value, 2, 0.02);
  EXPECT_NEAR(peer.when_disturbed.value().value, 2 / neighbour_slowdown, 0.02);
  EXPECT_FALSE(summarise(results)[1].value().peers.at(0).when_quiet) << "a team has its control instead";
}

TEST(SharedHost, ACoreThatIsAlwaysSlowShowsInCapacityAndEfficiencyAndGivesNoEqualCores) {
  const Summary summary = summarise(run_on({.disturbed = {0, 1}}, 1))[1].value();
  const double capacity = 1 + 1 / neighbour_slowdown;
  const double speedup = true_speedup / neighbour_slowdown;
  EXPECT_NEAR(summary.speedup.value().ratio.value, speedup, 0.01);
  EXPECT_NEAR(summary.team.value().capacity.value, capacity, 0.01);
  EXPECT_NEAR(summary.team.value().efficiency.value, speedup / capacity, 0.01);
  EXPECT_FALSE(summary.speedup.value().on_equal_cores);
}

TEST(SharedHost, DriftAndNeighboursLeaveOneCoreRatiosTrue) {
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Estimate ratio =
        summarise(run_on({.disturbed = {0.5, 0.5}, .drift = 0.5}, seed))[2].value().speedup.value().ratio;
    EXPECT_NEAR(ratio.value, true_rival_speedup, 0.006) << seed;
    EXPECT_LT(ratio.margin(), 0.01) << seed;
    covered += holds(ratio, true_rival_speedup) ? 1 : 0;
  }
  EXPECT_GE(covered, 90);
}

TEST(SharedHost, DriftLeavesTheSpeedUpOnEqualCoresTrue) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Comparison speedup = summarise(run_on({.drift = 0.5}, seed))[1].value().speedup.value();
    EXPECT_NEAR(speedup.on_equal_cores.value().value, true_speedup, 0.02) << seed;
  }
}

// An interval that took the rounds to be independent would hold the truth in about a third of these runs.
TEST(SharedHost, IntervalsAllowForNoiseThatLastsForSeconds) {
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Summaries summaries = summarise(run_on({.jitter = 0.005, .lasting = 0.05}, seed));
    covered += holds(summaries[2].value().speedup.value().ratio, true_rival_speedup) ? 1 : 0;
  }
  EXPECT_GE(covered, 170);
}

TEST(SharedHost, ANeighbourThatHitsOnlyTheOneCoreSamplesDoesNotFlatterTheTeam) {
  Results results = run_on({}, 1);
  for (Samples& samples : results.rows[0].samples_ns) {
    for (double& sample : std::span(samples).subspan(100)) sample *= neighbour_slowdown;
  }
  results.rows[1].control.alone_ns = results.rows[0].totals_ns();
  const Comparison speedup = summarise(results)[1].value().speedup.value();
  EXPECT_GT(speedup.ratio.value, 2.5);
  EXPECT_NEAR(speedup.on_equal_cores.value().value, true_speedup, 0.01);
}

TEST(SharedHost, ALowerClockForTwoBusyCoresCountsAgainstTheTeam) {
  Results results = run_on({}, 1);
  for (auto* lists : {&results.rows[1].samples_ns, &results.rows[1].control.cores_ns}) {
    for (Samples& samples : *lists) {
      for (double& sample : samples) sample *= 1.2;
    }
  }
  EXPECT_NEAR(summarise(results)[1].value().speedup.value().on_equal_cores.value().value, true_speedup / 1.2,
              0.02);
}

TEST(SharedHost, RoundsWithTheCoresFarApartAreNotClean) {
  const Comparison speedup = summarise(run_on({.far = 0.7}, 1))[1].value().speedup.value();
  EXPECT_LT(speedup.ratio.value, 0.9 * true_speedup);
  EXPECT_NEAR(speedup.on_equal_cores.value().value, true_speedup, 0.01);
}

TEST(SharedHost, RoundsOnOnePhysicalCoreDoNotMakeTheOthersFar) {
  Results results = run_on({}, 1);
  Row& team = results.rows[1];
  for (auto* lists : {&team.samples_ns, &team.control.cores_ns}) {
    for (Samples& samples : *lists) {
      for (double& sample : std::span(samples).first(60)) sample *= 1.9;
    }
  }
  std::ranges::fill(std::span(team.control.crossing_ns).first(60), 10);
  const Summary summary = summarise(results)[1].value();
  EXPECT_EQ(summary.team.value().clean_rounds, 240U);
  EXPECT_NEAR(summary.speedup.value().on_equal_cores.value().value, true_speedup, 0.01);
}

TEST(SharedHost, TheTeamsOwnSamplesDoNotChooseItsCleanRounds) {
  Results results = run_on({.disturbed = {0.3, 0.5}}, 1);
  const std::size_t before = summarise(results)[1].value().team.value().clean_rounds;
  for (Samples& samples : results.rows[1].samples_ns) support::Generator(1).shuffle(samples);
  EXPECT_EQ(summarise(results)[1].value().team.value().clean_rounds, before);
}

TEST(SharedHost, ComparingTwoRunsOfTheSameCodeNeverFindsAChange) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const Changes changes = changes_between(run_on({.disturbed = {0.1, 0.1}}, seed),
                                            run_on({.disturbed = {0.8, 0.9}}, seed + 100));
    ASSERT_EQ(changes.matched.size(), 3U);
    for (const MatchedRow& row : changes.matched)
      EXPECT_THAT(changes.trend_of(row.changes.back().ratio), ::testing::AnyOf(Trend::same, Trend::unknown))
          << seed;
  }
}

TEST(SharedHost, TheFiguresOfARowAgreeWhateverTheNeighboursDo) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Results results = run_on({.disturbed = {0.5, 0.5}, .rounds = 21}, seed);
    // Bursts hit single phases, so that the phases' medians miss what nearly every total holds.
    support::Generator bursts(seed);
    for (Row& row : results.rows) {
      for (Samples& samples : row.samples_ns) {
        for (double& sample : samples) sample *= bursts.below(3) == 0 ? 3 : 1;
      }
    }
    results.rows[1].control.alone_ns = results.rows[0].totals_ns();
    const Summaries summaries = summarise(results);
    for (const std::optional<Summary>& summary : summaries) {
      const double total = summary.value().total.paired_ns;
      double sum = 0;
      for (const Timing& part : summary.value().parts) sum += part.paired_ns;
      EXPECT_NEAR(sum / total, 1, 1e-9) << seed;
      EXPECT_NEAR(median(results.rows[0].totals_ns()) / total, summary.value().speedup.value().ratio.value,
                  1e-9)
          << seed;
    }
    const TeamSummary team = summaries[1].value().team.value();
    EXPECT_LE(team.shown_capacity.interval.value().high, 2) << seed;
    EXPECT_TRUE(holds(team.shown_capacity, team.shown_capacity.value)) << seed;
    EXPECT_NEAR(team.shown_speedup.value, team.shown_capacity.value * team.efficiency.value, 1e-9) << seed;
  }
}

TEST(SharedHost, SlowOneCoreSamplesDoNotGiveTwoCoresTheCapacityOfThree) {
  Results results = run_on({}, 1);
  for (double& sample : results.rows[1].control.alone_ns) sample *= 1.5;
  const TeamSummary team = summarise(results)[1].value().team.value();
  EXPECT_EQ(team.capacity.value, 2);
  EXPECT_EQ(team.shown_capacity.value, 2);
  EXPECT_NEAR(team.shown_speedup.value, true_speedup, 0.01);
}

TEST(Warnings, TellOfATeamThatStallsWhereNoControlSeesIt) {
  Results results = run_on({}, 1);
  for (Samples& samples : results.rows[1].samples_ns) {
    for (double& sample : std::span(samples).first(90)) sample *= 4;
  }
  const std::vector<std::string> warnings = doubts_about(results, summarise(results));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("30% of the teams' samples")));
  EXPECT_EQ(mark_for(warnings), "Disturbed run: the machine was busy.");
}

TEST(Warnings, HaveAMarkThatTellsAShortRunFromADisturbedOne) {
  EXPECT_EQ(mark_for(doubts_on({})), "");
  EXPECT_EQ(mark_for(doubts_on({.rounds = 6})), "Short run: too few rounds.");
  EXPECT_EQ(mark_for(doubts_on({.disturbed = {0, 1}})), "Disturbed run: the cores were unequal.");
}

TEST(Warnings, AreAbsentOnAQuietMachine) { EXPECT_THAT(doubts_on({}), IsEmpty()); }

TEST(Warnings, NameTheSlowCoreAndTheLackOfCleanRounds) {
  EXPECT_THAT(doubts_on({.disturbed = {0, 1}}),
              ElementsAre(AllOf(HasSubstr("unequal in 100%"), HasSubstr("1.6 times"), HasSubstr("CPU 5")),
                          HasSubstr("clean rounds are too few")));
}

TEST(Warnings, TellOfABusyMachineAndOfTooFewRounds) {
  EXPECT_THAT(doubts_on({.disturbed = {0.6, 0.6}}), Contains(HasSubstr("machine was busy")));
  // Six rounds in 15 s, so ten take 25 s.
  EXPECT_THAT(doubts_on({.rounds = 6}), ElementsAre(AllOf(HasSubstr("too few"), HasSubstr("25 s"))));
}

TEST(Warnings, NameABusyProcessAndAPrecisionThatWasNotReached) {
  Results results = run_on({}, 1);
  results.intruders = {{.cpu = 5, .percent = 48, .process = "ffmpeg"}};
  results.precision = 1e-4;
  EXPECT_THAT(doubts_about(results, summarise(results)),
              ElementsAre(HasSubstr("'ffmpeg' took 48% of CPU 5"),
                          AllOf(HasSubstr("as few as 0"), HasSubstr("busy machine is the cause")),
                          HasSubstr("not 0.01%")));
}

}  // namespace
}  // namespace esidh::bench
