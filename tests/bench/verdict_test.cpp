#include <gtest/gtest.h>

#include "bench/reproduce/readings.hpp"

namespace esidh::bench {
namespace {

Cell measured(double value, double low, double high) {
  Cell cell(value, 3, Source::measured);
  cell.interval = {low, high};
  return cell;
}

TEST(Verdict, ReproducesAClaimWithinFivePercentOfTheInterval) {
  EXPECT_STREQ(verdict_on_ratio(1.30, measured(1.22, 1.20, 1.24)), reproduced);
  EXPECT_STREQ(verdict_on_ratio(1.30, measured(1.21, 1.19, 1.23)), not_reproduced);
  EXPECT_STREQ(verdict_on_ratio(1.30, measured(1.40, 1.37, 1.42)), not_reproduced);
}

TEST(Verdict, DoesNotTakeASlowdownForASmallGain) {
  EXPECT_STREQ(verdict_on_ratio(1.02, measured(0.985, 0.98, 0.99)), not_reproduced);
  EXPECT_STREQ(verdict_on_ratio(0.98, measured(1.015, 1.01, 1.02)), not_reproduced);
}

TEST(Verdict, JudgesNothingBySimulationOrByNoise) {
  EXPECT_STREQ(verdict_on_ratio(1.41, Cell(1.41, 3, Source::simulated)), not_measurable);
  EXPECT_STREQ(verdict_on_ratio(1.41, measured(1.41, 1.2, 1.6)), not_measurable);
}

TEST(Verdict, OnASmallGainNeedsAnIntervalThatTellsItFromNone) {
  EXPECT_STREQ(verdict_on_gain(1.18, measured(1.0, 0.5, 1.5)), reproduced);
  EXPECT_STREQ(verdict_on_gain(1.18, measured(0.4, 0.2, 0.6)), not_reproduced);
  EXPECT_STREQ(verdict_on_gain(1.18, measured(-0.5, -1.5, 0.5)), not_reproduced);
  EXPECT_STREQ(verdict_on_gain(1.18, measured(1.2, -0.1, 2.5)), not_measurable);
  EXPECT_STREQ(verdict_on_gain(1.18, Cell(1.18, 2, Source::measured)), not_measurable);
}

TEST(SpeedUp, IsSimulatedWhenARowRanOnFewerThreadsThanItsCores) {
  const auto row = [](int cores, int threads, std::int64_t sample, std::int64_t prediction) {
    Row made{.contestant = {.params = "p", .cores = cores}, .threads = threads};
    made.samples_ns.fill({sample, sample});
    made.predicted_ns.fill(prediction);
    return made;
  };
  const Row base = row(1, 1, 300, 400);
  const Row team = row(2, 2, 200, 200);
  const Row starved = row(2, 1, 300, 200);
  EXPECT_EQ(speed_up({&team}, {&base}).value, 1.5);
  EXPECT_EQ(speed_up({&team}, {&base}).source, Source::measured);
  EXPECT_EQ(speed_up({&starved}, {&base}).value, 2.0);
  EXPECT_EQ(speed_up({&starved}, {&base}).source, Source::simulated);
}

}  // namespace
}  // namespace esidh::bench
