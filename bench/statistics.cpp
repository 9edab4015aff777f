#include "bench/statistics.hpp"

#include <algorithm>
#include <cassert>
#include <vector>

#include "bench/generator.hpp"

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

Ratio paired_ratio(Samples numerator, Samples denominator, std::uint64_t seed) {
  assert(numerator.size() == denominator.size());
  const std::size_t rounds = numerator.size();
  const double value = tenth_percentile(numerator) / tenth_percentile(denominator);
  if (rounds < min_rounds_for_interval) return {value, std::nullopt};

  Generator generator(seed);
  std::vector<std::int64_t> top(rounds);
  std::vector<std::int64_t> bottom(rounds);
  std::vector<double> ratios(resamples);
  for (double& ratio : ratios) {
    for (std::size_t i = 0; i < rounds; ++i) {
      const std::size_t round = generator.below(rounds);
      top[i] = numerator[round];
      bottom[i] = denominator[round];
    }
    ratio = reorder_for_quantile(top, tenth) / reorder_for_quantile(bottom, tenth);
  }
  return {value, Interval{reorder_for_quantile(ratios, tail), reorder_for_quantile(ratios, 1 - tail)}};
}

}  // namespace esidh::bench
