#include "reproduce/verdict.hpp"

#include <algorithm>
#include <cmath>

#include "bench/results/warnings.hpp"

namespace esidh::reproduce {
namespace {

constexpr double claim_tolerance = 1.05;
/// A larger effect must show as an effect, whatever the claim asserts.
constexpr double least_sure_effect = 1.03;

bench::Interval band_of(double claimed, Assertion assertion) {
  bench::Interval band{claimed / claim_tolerance, claimed * claim_tolerance};
  if (assertion == Assertion::size && std::max(claimed, 1 / claimed) <= least_sure_effect) return band;
  if (claimed > 1) band.low = std::max(band.low, std::sqrt(claimed));
  if (claimed < 1) band.high = std::min(band.high, std::sqrt(claimed));
  return band;
}

}  // namespace

Doubts doubts_of(const bench::Results& run) {
  const auto fault_in = [](const std::string& warning) {
    return warning.starts_with(bench::busy_words)      ? Fault::busy_machine
           : warning.starts_with(bench::unequal_words) ? Fault::unequal_cores
                                                       : Fault::short_run;
  };
  Doubts doubts{.warnings = doubts_about(run, run.precision > 0 ? summarise(run) : bench::Summaries())};
  if (!doubts.warnings.empty()) doubts.fault = fault_in(std::ranges::min(doubts.warnings, {}, fault_in));
  for (std::string& warning : doubts.warnings) {
    // A warning's advice follows its semicolon.
    if (doubts.is_disturbed() && fault_in(warning) == Fault::short_run)
      warning = warning.substr(0, std::min(warning.find(';'), warning.size() - 1)) + '.';
  }
  return doubts;
}

Judgement judge(double claimed, const Evidence& evidence, Assertion assertion) {
  if (!evidence.measured) return {Verdict::needs_more_cores};
  const bench::Estimate& ours = *evidence.measured;
  // An interval cannot allow for what disturbed the whole run, so it may be narrow and still wrong.
  const Fault fault = evidence.doubts.fault;
  if (evidence.doubts.is_disturbed()) return {Verdict::inconclusive, fault};
  // Twice the least, since an interval from so few rounds is wide.
  if (!ours.interval || evidence.shortfall > 1 || fault == Fault::short_run)
    return {Verdict::inconclusive, Fault::short_run,
            2 * evidence.seconds * std::max(evidence.shortfall, 1.0)};
  const bench::Interval band = band_of(claimed, assertion);
  const auto [low, high] = *ours.interval;
  if (low >= band.low && high <= band.high) return {Verdict::reproduced};
  if (high < band.low || low > band.high) return {Verdict::not_observed};

  // Each end of the band that lies in the interval has to be left behind.
  bench::Seconds needed{0};
  for (const double edge : {band.low, band.high}) {
    if (edge < low || edge > high) continue;
    const double reach = edge < ours.value ? ours.value - low : high - ours.value;
    needed = std::max(needed, bench::time_to_narrow(bench::Seconds(evidence.seconds), reach,
                                                    std::max(std::abs(edge - ours.value), 1e-6)));
  }
  return {Verdict::inconclusive, Fault::short_run, std::max(needed.count(), evidence.seconds)};
}

}  // namespace esidh::reproduce
