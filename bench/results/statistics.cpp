#include "bench/results/statistics.hpp"

#include <algorithm>
#include <cassert>
#include <vector>

#include "bench/measure/generator.hpp"

namespace esidh::bench {
namespace {

constexpr double tenth = 0.1;
constexpr double tail = 0.025;
/// Puts 50 resamples in each tail.
constexpr std::size_t resamples = 2000;

template <class T>
double reorder_for_quantile(std::vector<T>& values, double fraction) {
  assert(!values.empty() && fraction >= 0 && fraction <= 1);
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto index = static_cast<std::ptrdiff_t>(position);
  const auto at = values.begin() + index;
  std::nth_element(values.begin(), at, values.end());
  const auto lower = static_cast<double>(*at);
  if (at + 1 == values.end()) return lower;
  const auto upper = static_cast<double>(*std::min_element(at + 1, values.end()));
  return lower + (position - static_cast<double>(index)) * (upper - lower);
}

}  // namespace

double quantile(Samples samples, double fraction) {
  std::vector<std::int64_t> values(samples.begin(), samples.end());
  return reorder_for_quantile(values, fraction);
}

double tenth_percentile(Samples samples) { return quantile(samples, tenth); }

Estimate estimate(Samples samples, std::uint64_t seed) {
  Estimate result = {tenth_percentile(samples)};
  if (samples.size() < min_rounds_for_interval) return result;
  Generator generator(seed);
  std::vector<std::int64_t> drawn(samples.size());
  for (std::size_t i = 0; i < resamples; ++i) {
    for (std::int64_t& sample : drawn) sample = samples[generator.below(samples.size())];
    result.resampled.push_back(reorder_for_quantile(drawn, tenth));
  }
  return result;
}

Estimate operator/(const Estimate& top, const Estimate& bottom) {
  Estimate quotient = {top.value / bottom.value};
  for (std::size_t i = 0; i < std::min(top.resampled.size(), bottom.resampled.size()); ++i) {
    quotient.resampled.push_back(top.resampled[i] / bottom.resampled[i]);
  }
  return quotient;
}

Ratio with_interval(Estimate ratio) {
  if (ratio.resampled.empty()) return {ratio.value, std::nullopt};
  return {ratio.value, Interval{reorder_for_quantile(ratio.resampled, tail),
                                reorder_for_quantile(ratio.resampled, 1 - tail)}};
}

Ratio paired_ratio(Samples numerator, Samples denominator, std::uint64_t seed) {
  assert(numerator.size() == denominator.size());
  return with_interval(estimate(numerator, seed) / estimate(denominator, seed));
}

}  // namespace esidh::bench
