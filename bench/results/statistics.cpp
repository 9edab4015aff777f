#include "bench/results/statistics.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace esidh::bench {
namespace {

/// A neighbour on a shared machine comes and goes in about this time.
constexpr double stretch_seconds = 2;
constexpr std::size_t most_stretches = 20;

/// The 97.5% point of Student's t, from 4 degrees of freedom to 19.
constexpr std::array<double, most_stretches - min_rounds_for_interval + 1> student_t{
    2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201,
    2.179, 2.160, 2.145, 2.131, 2.120, 2.110, 2.101, 2.093};

/// The standard error of the share of samples below `middle`, from how that share differs between stretches.
/// It is never taken to be less than that of independent samples.
double error_of_share_below(const Samples& samples, double middle, std::size_t stretches) {
  const std::size_t count = samples.size();
  std::vector<double> excess(stretches);
  for (std::size_t i = 0; i < count; ++i)
    excess[i * stretches / count] += samples[i] < middle ? 0.5 : samples[i] > middle ? -0.5 : 0;
  double squares = 0;
  for (const double each : excess) squares += each * each;
  const double variance = squares * static_cast<double>(stretches) / static_cast<double>(stretches - 1);
  return std::sqrt(std::max(variance, 0.25 * static_cast<double>(count))) / static_cast<double>(count);
}

}  // namespace

double quantile(Samples samples, double fraction) {
  assert(!samples.empty() && fraction >= 0 && fraction <= 1);
  const double position = fraction * static_cast<double>(samples.size() - 1);
  const auto index = static_cast<std::ptrdiff_t>(position);
  const auto at = samples.begin() + index;
  std::nth_element(samples.begin(), at, samples.end());
  if (at + 1 == samples.end()) return *at;
  return *at + (position - static_cast<double>(index)) * (*std::min_element(at + 1, samples.end()) - *at);
}

double Estimate::margin() const {
  return interval ? std::max(interval->high / value - 1, 1 - interval->low / value) : HUGE_VAL;
}

// Woodruff's interval: an interval for the share of samples below the median, mapped back through the
// quantiles. Where the machine has two states and the median might lie in either, it spans both.
Estimate median_of(const Samples& samples, double seconds) {
  Estimate result{median(samples)};
  if (samples.size() < min_rounds_for_interval) return result;
  const auto stretches = static_cast<std::size_t>(
      std::clamp(seconds / stretch_seconds, static_cast<double>(min_rounds_for_interval),
                 static_cast<double>(std::min(most_stretches, samples.size()))));
  const double reach = std::min(0.5, student_t.at(stretches - min_rounds_for_interval) *
                                         error_of_share_below(samples, result.value, stretches));
  result.interval = {quantile(samples, 0.5 - reach), quantile(samples, 0.5 + reach)};
  return result;
}

Samples ratios(const Samples& numerator, const Samples& denominator) {
  assert(numerator.size() == denominator.size());
  Samples each(numerator.size());
  std::ranges::transform(numerator, denominator, each.begin(), std::divides());
  return each;
}

Estimate paired_ratio(const Samples& numerator, const Samples& denominator, double seconds) {
  return median_of(ratios(numerator, denominator), seconds);
}

Estimate paired_ratio_of_sums(std::span<const Samples> numerator, std::span<const Samples> denominator,
                              double seconds) {
  const std::size_t terms = numerator.size();
  const std::size_t rounds = numerator.front().size();
  double top = 0;
  double bottom = 0;
  Samples errors(terms * rounds);  // Of each pair, as a factor, in the order of time.
  for (std::size_t term = 0; term < terms; ++term) {
    const Samples each = ratios(numerator[term], denominator[term]);
    const double middle = median(each);
    const double weight = median(denominator[term]);
    top += weight * middle;
    bottom += weight;
    for (std::size_t round = 0; round < rounds; ++round) errors[round * terms + term] = each[round] / middle;
  }
  if (rounds < min_rounds_for_interval) return {top / bottom};
  const auto [low, high] = median_of(errors, seconds).interval.value_or(Interval{});
  return {top / bottom, Interval{low * top / bottom, high * top / bottom}};
}

Estimate inverse(const Estimate& estimate) {
  Estimate result{1 / estimate.value};
  if (estimate.interval) result.interval = {1 / estimate.interval->high, 1 / estimate.interval->low};
  return result;
}

Estimate product(const Estimate& a, const Estimate& b) {
  Estimate result{a.value * b.value};
  if (!a.interval || !b.interval) return result;
  // On a logarithmic scale the errors add, so each side's distances add in squares.
  const auto factor = [&](double end_of_a, double end_of_b) {
    return std::exp(std::hypot(std::log(end_of_a / a.value), std::log(end_of_b / b.value)));
  };
  result.interval = {result.value / factor(a.interval->low, b.interval->low),
                     result.value * factor(a.interval->high, b.interval->high)};
  return result;
}

}  // namespace esidh::bench
