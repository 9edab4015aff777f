#pragma once

#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

// docs/measuring.md gives the reasons for these estimators.

namespace esidh::bench {

/// One positive value for each round, in the order of the rounds.
using Samples = std::vector<double>;

/// Interpolates linearly between order statistics, as R and NumPy do by default. Needs a sample.
double quantile(Samples samples, double fraction);
inline double median(const Samples& samples) { return quantile(samples, 0.5); }
inline double mean(const Samples& samples) {
  return std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}
/// What one core takes when nothing disturbs it. A team is undisturbed too seldom for this to say much.
inline double tenth_percentile(const Samples& samples) { return quantile(samples, 0.1); }

struct Interval {
  double low = 0;
  double high = 0;
};

/// An estimate of a positive figure.
struct Estimate {
  double value = 0;
  std::optional<Interval> interval{};  ///< 95% confidence. Absent below min_rounds_for_interval.

  /// How far the further end of the interval lies from the value: 0.02 for 2%. Infinite without one.
  [[nodiscard]] double margin() const;
};

/// The least and the greatest of five samples enclose their median 94% of the time.
inline constexpr std::size_t min_rounds_for_interval = 5;

/// The median of samples that were taken over so many seconds. Its interval treats a stretch of neighbouring
/// rounds as one observation.
Estimate median_of(const Samples& samples, double seconds);

/// Each round's numerator over its denominator.
Samples ratios(const Samples& numerator, const Samples& denominator);
/// The median of those.
Estimate paired_ratio(const Samples& numerator, const Samples& denominator, double seconds);
/// The ratio of two sums whose terms were timed next to each other, and are paired one by one. A burst of
/// noise then spoils one pair and not a whole round.
Estimate paired_ratio_of_sums(std::span<const Samples> numerator, std::span<const Samples> denominator,
                              double seconds);

Estimate inverse(const Estimate& estimate);
/// Multiplies two estimates whose errors are independent.
Estimate product(const Estimate& a, const Estimate& b);

}  // namespace esidh::bench
