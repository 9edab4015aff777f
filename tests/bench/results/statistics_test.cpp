#include "bench/results/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "support/generator.hpp"

namespace esidh::bench {
namespace {

// From Python's statistics.quantiles(method="inclusive").
TEST(Quantile, InterpolatesBetweenOrderStatistics) {
  const Samples times = {310, 120, 990, 450, 130, 700, 280};
  EXPECT_DOUBLE_EQ(tenth_percentile(times), 126);
  EXPECT_DOUBLE_EQ(quantile(times, 0.25), 205);
  EXPECT_DOUBLE_EQ(quantile(times, 0.5), 310);
  EXPECT_DOUBLE_EQ(quantile(times, 0.75), 575);
}

TEST(Quantile, ReachesBothEndsAndTakesASingleSample) {
  EXPECT_DOUBLE_EQ(quantile({5, 9, 2}, 0), 2);
  EXPECT_DOUBLE_EQ(quantile({5, 9, 2}, 1), 9);
  EXPECT_DOUBLE_EQ(tenth_percentile({7}), 7);
}

// The rounds' ratios are 2, 1, 4, 3 and 10. The ratio of the two medians is 2.
TEST(PairedRatio, IsTheMedianOfTheRoundsRatiosAndSpansAllOfFive) {
  const Estimate ratio = paired_ratio({200, 100, 40, 300, 1000}, {100, 100, 10, 100, 100}, 1);
  EXPECT_DOUBLE_EQ(ratio.value, 3);
  EXPECT_DOUBLE_EQ(ratio.interval.value().low, 1);
  EXPECT_DOUBLE_EQ(ratio.interval.value().high, 10);
}

TEST(PairedRatio, CancelsNoiseThatHitsBothSidesOfARound) {
  const Estimate ratio = paired_ratio({300, 900, 450, 3000, 600}, {100, 300, 150, 1000, 200}, 1);
  EXPECT_DOUBLE_EQ(ratio.interval.value().low, 3);
  EXPECT_DOUBLE_EQ(ratio.interval.value().high, 3);
}

TEST(PairedRatio, HasNoIntervalForFourRounds) {
  const Estimate ratio = paired_ratio({8, 8, 9, 9}, {4, 4, 4, 5}, 1);
  EXPECT_DOUBLE_EQ(ratio.value, 2);
  EXPECT_FALSE(ratio.interval);
  EXPECT_TRUE(std::isinf(ratio.margin()));
}

// The terms are 1 and 3 long and have the ratios 2 and 4. Each round but the last has a burst in one of them.
TEST(PairedRatioOfSums, WeighsEachTermsMedianAndPassesOverBursts) {
  const std::vector<Samples> top{{9, 2, 9, 2, 2}, {12, 30, 12, 30, 12}};
  const std::vector<Samples> bottom{Samples(5, 1), Samples(5, 3)};
  const Estimate ratio = paired_ratio_of_sums(top, bottom, 1);
  EXPECT_DOUBLE_EQ(ratio.value, 3.5);
  EXPECT_DOUBLE_EQ(ratio.interval.value().low, 3.5);
  EXPECT_GT(ratio.interval.value().high, 3.5);
}

TEST(Median, HasAWiderIntervalWhenTheSameValuesComeInLongStretches) {
  Samples drifting(400);
  std::iota(drifting.begin(), drifting.end(), 1000.0);
  Samples mixed = drifting;
  support::Generator(1).shuffle(mixed);
  EXPECT_DOUBLE_EQ(median_of(drifting, 20).value, 1199.5);
  EXPECT_DOUBLE_EQ(median_of(mixed, 20).value, 1199.5);
  EXPECT_GT(median_of(drifting, 20).margin(), 3 * median_of(mixed, 20).margin());
}

TEST(Estimate, AddsIndependentErrorsInSquaresAndTurnsItsIntervalOverWhenInverted) {
  const auto around = [](double value, double reach) {
    return Estimate{value, Interval{value * std::exp(-reach), value * std::exp(reach)}};
  };
  const Estimate both = product(around(2, 0.03), around(4, 0.04));
  EXPECT_DOUBLE_EQ(both.value, 8);
  EXPECT_NEAR(both.interval.value().low, 8 * std::exp(-0.05), 1e-12);
  EXPECT_NEAR(both.interval.value().high, 8 * std::exp(0.05), 1e-12);
  const Interval inverted = inverse({2, Interval{1, 5}}).interval.value();
  EXPECT_DOUBLE_EQ(inverted.low, 0.2);
  EXPECT_DOUBLE_EQ(inverted.high, 1);
}

}  // namespace
}  // namespace esidh::bench
