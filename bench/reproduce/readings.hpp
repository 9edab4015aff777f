#pragma once

#include <array>
#include <string>
#include <string_view>

#include "bench/results/results.hpp"
#include "bench/results/statistics.hpp"
#include "bench/tables/table.hpp"
#include "esidh/options.hpp"

// The cells and the verdicts that the papers' tables are made of.

namespace esidh::bench {

/// After the four phases.
inline constexpr int whole_exchange = 4;
inline constexpr std::array<const char*, 5> phase_titles{"Alice's key generation", "Bob's key generation",
                                                         "Alice's agreement", "Bob's agreement", "Total"};

/// One phase of one row of a run, or its total.
struct Reading {
  const Row* row;
  int phase = whole_exchange;
};

/// The row must be there.
const Row& row_of(const Results& results, std::string_view set, std::string_view variant, Schedule schedule,
                  int cores, Model model = Model::montgomery);

/// The tenth percentile, or the prediction for a row that could not be measured.
Cell milliseconds(Reading reading);
/// The time of `base` over that of `fast`: measured with an interval if both were, and else simulated.
Cell speed_up(Reading fast, Reading base);
/// The ratio of the tenth percentiles of two series from one run.
Cell measured_ratio(Samples numerator, Samples denominator);

inline Cell published_cell(double value, int decimals) { return {value, decimals, Source::published}; }
inline Cell counted_cell(double value, int decimals = 0) { return {value, decimals, Source::counted}; }

inline constexpr const char* reproduced = "reproduced";
inline constexpr const char* not_reproduced = "not reproduced";
inline constexpr const char* not_measurable = "not measurable here";

/// The verdict on a claimed ratio of times, by ratio_rule.
const char* verdict_on_ratio(double claimed, const Cell& ours);
inline constexpr const char* ratio_rule =
    "Rule: a ratio is reproduced if our 95% interval comes within 5% of it and does not lie wholly on the "
    "other "
    "side of 1. It is not measurable here if it needs more cores than this machine has, or if there is no "
    "interval "
    "or one wider than 20% of our figure. Otherwise it is not reproduced, whether ours is higher or lower.";

/// The verdict on a claimed gain that is smaller than ratio_rule's tolerance, by gain_rule.
const char* verdict_on_gain(double claimed, const Cell& ours);
inline constexpr const char* gain_rule =
    "Rule: a gain is not reproduced if our 95% interval lies wholly below it, and reproduced if the interval "
    "reaches it and lies wholly above 0. If it holds both 0 and the claim, the gain is not measurable here: "
    "give a larger --time-scale.";

}  // namespace esidh::bench
