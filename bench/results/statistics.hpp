#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace esidh::bench {

using Samples = std::span<const std::int64_t>;

/// Interpolates linearly between order statistics, as R and NumPy do by default. Needs a sample.
double quantile(Samples samples, double fraction);

/// The figure that ratios are made of: interference only ever adds time, so a low quantile moves least.
double tenth_percentile(Samples samples);

struct Interval {
  double low = 0;
  double high = 0;
};

struct Ratio {
  double value = 0;
  std::optional<Interval> interval;  ///< 95% confidence. Absent below min_rounds_for_interval.
};

/// Below this, resampling says next to nothing about the spread.
inline constexpr std::size_t min_rounds_for_interval = 5;

/// A figure, and what it comes to in each bootstrap resample; there are none with too few rounds.
struct Estimate {
  double value = 0;
  std::vector<double> resampled{};
};

/// Of the tenth percentile. One seed draws the same rounds for every row, which keeps a run's rows paired.
Estimate estimate(Samples samples, std::uint64_t seed);
Estimate operator/(const Estimate& top, const Estimate& bottom);
Ratio with_interval(Estimate ratio);

/// The ratio of the tenth percentiles, with a percentile bootstrap that resamples whole rounds. Both
/// sides have one positive sample for each round. The same seed gives the same interval everywhere.
Ratio paired_ratio(Samples numerator, Samples denominator, std::uint64_t seed);

}  // namespace esidh::bench
