#include "bench/results/warnings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "bench/results/control.hpp"
#include "support/text.hpp"

namespace esidh::bench {
namespace {

/// A machine is unsteady, or its cores are unequal, if that shows in more than this share of the samples.
constexpr double tolerated_share = 0.25;
/// A sample of one core that is this far above its row's tenth percentile was disturbed.
constexpr double disturbed_factor = 1.15;

/// A team that takes this many times its tenth percentile has lost a core for a while. Short controls miss
/// that.
constexpr double stalled_factor = 2;
constexpr double tolerated_stalls = 0.15;

/// The samples that show a fault, among all that could.
struct Findings {
  Samples factors;
  std::size_t looked_at = 0;

  /// Returns whether it is a finding.
  bool add(double factor, double limit) {
    ++looked_at;
    if (factor > limit) factors.push_back(factor);
    return factor > limit;
  }
  [[nodiscard]] double share() const {
    return looked_at == 0 ? 0 : static_cast<double>(factors.size()) / static_cast<double>(looked_at);
  }
};

std::string about_busy_machine(const Results& results) {
  std::vector<std::string> causes;
  causes.reserve(results.intruders.size());
  for (const auto& [cpu, percent, process] : results.intruders) {
    causes.push_back(
        fmt::format("{} took {}% of CPU {}",
                    process.empty() ? "the host or unseen work" : fmt::format("the process '{}'", process),
                    percent, cpu));
  }
  if (!causes.empty()) {
    return fmt::format("{}: {}; stop that, or give the run other cores with taskset.", busy_words,
                       fmt::join(causes, ", "));
  }
  Findings slow;
  Findings stalled;
  for (const Row& row : results.rows) {
    // The time of compression depends on the key.
    if (row.rounds() < enough_rounds || row.contestant.compressed) continue;
    const Samples totals = row.totals_ns();
    const double undisturbed = tenth_percentile(totals);
    for (const double total : totals) {
      if (row.contestant.cores == 1) slow.add(total / undisturbed, disturbed_factor);
      if (row.contestant.cores > 1) stalled.add(total / undisturbed, stalled_factor);
    }
  }
  if (stalled.share() > tolerated_stalls) {
    return fmt::format(
        "{}: {:.0f}% of the teams' samples took about {:.1f} times the usual best; use an idle machine.",
        busy_words, 100 * stalled.share(), median(stalled.factors));
  }
  if (slow.share() <= tolerated_share) return "";
  return fmt::format(
      "{} or changed its speed: {:.0f}% of the one-core samples took about {:.1f} times "
      "the usual best; trust the ratios and not the times, or use an idle machine.",
      busy_words, 100 * slow.share(), median(slow.factors));
}

std::string about_unequal_cores(const Results& results) {
  Findings unequal;
  std::map<int, int> times_slowest;
  for (const Row& row : results.rows) {
    if (!row.has_control()) continue;
    const Samples slowest = slowest_core_ns(row.control);
    const Samples spread = ratios(slowest, fastest_core_ns(row.control));
    for (std::size_t round = 0; round < spread.size(); ++round) {
      if (!unequal.add(spread[round], equal_tolerance)) continue;
      for (std::size_t core = 0; core < row.control.cpus.size(); ++core)
        times_slowest[row.control.cpus[core]] += row.control.cores_ns[core][round] == slowest[round] ? 1 : 0;
    }
  }
  if (unequal.share() <= tolerated_share) return "";
  const auto worst =
      std::ranges::max_element(times_slowest, {}, [](const auto& each) { return each.second; });
  return fmt::format(
      "{} in {:.0f}% of the rounds, by about {:.1f} times, and CPU {} was the slowest "
      "most often; read the speed-up on equal cores, or choose like cores with taskset.",
      unequal_words, 100 * unequal.share(), median(unequal.factors), worst->first);
}

std::string about_few_rounds(const Results& results, bool was_busy) {
  const auto time_for_enough = [&](std::size_t found) {
    return duration_text(results.seconds * enough_rounds / static_cast<double>(found));
  };
  if (results.rounds() < enough_rounds) {
    return fmt::format(
        "The rounds are too few to trust: {}, where {} are needed; measure fewer rows, or for {} or more.",
        results.rounds(), enough_rounds, time_for_enough(std::max<std::size_t>(results.rounds(), 1)));
  }
  int teams = 0;
  std::vector<std::size_t> short_of_rounds;
  for (const Row& row : results.rows) {
    if (!row.has_control()) continue;
    ++teams;
    const std::size_t clean = clean_rounds(results, row.control).size();
    if (clean < min_rounds_for_interval) short_of_rounds.push_back(clean);
  }
  if (short_of_rounds.empty()) return "";
  const std::size_t fewest = std::ranges::min(short_of_rounds);
  return fmt::format(
      "The clean rounds are too few for a speed-up on equal cores in {} of {}: as few as {}, where {} "
      "are needed; {}.",
      short_of_rounds.size(), support::counted(teams, "team"), fewest, min_rounds_for_interval,
      was_busy      ? "the busy machine is the cause, so use an idle one"
      : fewest == 0 ? "measure for longer, or on an idle machine"
                    : fmt::format("measure fewer rows, or for about {}", time_for_enough(fewest)));
}

std::string about_precision(const Results& results, const Summaries& summaries) {
  const double margin = results.precision > 0 ? widest_margin(summaries) : 0;
  if (margin <= results.precision || std::isinf(margin)) return "";
  return fmt::format(
      "The run ended with intervals of up to {:.2g}%, not {:g}%; that precision would take {}.", 100 * margin,
      100 * results.precision,
      duration_text(time_to_narrow(Seconds(results.seconds), margin, results.precision).count()));
}

std::string about_costs(const Results& results) {
  if (results.costs != CostSource::builtin || std::ranges::none_of(results.rows, &Row::predicted)) return "";
  return "The run was too short to calibrate, so simulated figures use the built-in costs; measure for "
         "longer.";
}

}  // namespace

std::vector<std::string> doubts_about(const Results& results, const Summaries& summaries) {
  const std::string about_load = about_busy_machine(results);
  std::vector<std::string> lines{about_load, about_unequal_cores(results),
                                 about_few_rounds(results, !about_load.empty()),
                                 about_precision(results, summaries), about_costs(results)};
  std::erase(lines, "");
  return lines;
}

std::string mark_for(const std::vector<std::string>& warnings) {
  const auto say = [&](std::string_view words) {
    return std::ranges::any_of(
        warnings, [&](const std::string& line) { return line.find(words) != std::string::npos; });
  };
  if (say(busy_words)) return "Disturbed run: the machine was busy.";
  if (say(unequal_words)) return "Disturbed run: the cores were unequal.";
  if (say("The rounds are too few") || say("The run was too short")) return "Short run: too few rounds.";
  if (say("The run ended with")) return "Short run: less precise than was asked.";
  if (say("The clean rounds")) return "Disturbed run: too few clean rounds.";
  return warnings.empty() ? "" : "Disturbed run.";
}

std::string duration_text(double seconds) {
  if (seconds <= 99) return fmt::format("{:.0f} s", std::max(std::ceil(seconds), 1.0));
  if (seconds <= 99 * 60) return fmt::format("{:.0f} min", std::ceil(seconds / 60));
  return seconds <= 24 * 3600 ? fmt::format("{:.0f} h", std::ceil(seconds / 3600)) : "over a day";
}

}  // namespace esidh::bench
