#include "bench/results/statistics.hpp"

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "bench/measure/generator.hpp"

namespace esidh::bench {
namespace {

using Times = std::vector<std::int64_t>;

// From Python's statistics.quantiles(method="inclusive").
TEST(Quantile, InterpolatesBetweenOrderStatistics) {
  const Times times = {310, 120, 990, 450, 130, 700, 280};
  EXPECT_DOUBLE_EQ(tenth_percentile(times), 126);
  EXPECT_DOUBLE_EQ(quantile(times, 0.25), 205);
  EXPECT_DOUBLE_EQ(quantile(times, 0.5), 310);
  EXPECT_DOUBLE_EQ(quantile(times, 0.75), 575);
}

TEST(Quantile, ReachesBothEndsAndTakesASingleSample) {
  EXPECT_DOUBLE_EQ(quantile(Times{5, 9, 2}, 0), 2);
  EXPECT_DOUBLE_EQ(quantile(Times{5, 9, 2}, 1), 9);
  EXPECT_DOUBLE_EQ(tenth_percentile(Times{7}), 7);
}

// Python went through all 6^6 resamples. Their 1.5% to 3.5% quantiles are all 83/46, their 96.5% to 98.5%
// quantiles all 95/41, and those at 5% and 95% are other values.
TEST(PairedRatio, HasTheIntervalOfTheExactBootstrap) {
  const Ratio ratio =
      paired_ratio(Times{200, 230, 260, 215, 300, 245}, Times{110, 100, 150, 125, 120, 105}, 1);
  EXPECT_DOUBLE_EQ(ratio.value, 207.5 / 102.5);
  EXPECT_DOUBLE_EQ(ratio.interval.value().low, 83.0 / 46);
  EXPECT_DOUBLE_EQ(ratio.interval.value().high, 95.0 / 41);
}

TEST(PairedRatio, CancelsNoiseThatHitsBothSidesOfARound) {
  const Ratio ratio = paired_ratio(Times{300, 900, 450, 3000, 600}, Times{100, 300, 150, 1000, 200}, 1);
  EXPECT_DOUBLE_EQ(ratio.interval.value().low, 3);
  EXPECT_DOUBLE_EQ(ratio.interval.value().high, 3);
}

TEST(PairedRatio, HasNoIntervalForFourRounds) {
  const Ratio ratio = paired_ratio(Times{8, 8, 9, 9}, Times{4, 5, 4, 5}, 1);
  EXPECT_DOUBLE_EQ(ratio.value, 2);
  EXPECT_FALSE(ratio.interval);
}

TEST(Generator, ShufflesIntoEveryOrderAboutEquallyOften) {
  Generator generator(1);
  std::map<std::vector<int>, int> counts;
  for (int i = 0; i < 24'000; ++i) {
    std::vector<int> items = {1, 2, 3};
    generator.shuffle(items);
    ++counts[items];
  }
  EXPECT_EQ(counts.size(), 6U);
  // Four standard deviations of the binomial distribution.
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 4000, 231);
}

}  // namespace
}  // namespace esidh::bench
