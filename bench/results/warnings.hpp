#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "bench/results/observer.hpp"
#include "bench/results/summary.hpp"

namespace esidh::bench {

/// With fewer rounds, an interval is little more than the range of the samples.
inline constexpr std::size_t enough_rounds = 10;

// A warning starts with its cause, by which it is known in a stored table too.
inline constexpr std::string_view busy_words = "The machine was busy";
inline constexpr std::string_view unequal_words = "The cores were unequal";

/// One line for each reason to distrust a run's figures, with what to do about it. A clean run has none.
/// The summaries are read only if the run was asked for a precision.
std::vector<std::string> doubts_about(const Results& results, const Summaries& summaries);

/// A few words that stand for these warnings in print, such as "Disturbed run: the machine was busy." They
/// hold no advice. Without a warning they are empty.
std::string mark_for(const std::vector<std::string>& warnings);

/// How long a run must be for the wanted margin, if one of this length had that margin.
inline Seconds time_to_narrow(Seconds length, double margin, double wanted) {
  return length * (margin / wanted) * (margin / wanted);
}

/// A length of time, rounded up: "45 s", "12 min", "3 h" or "over a day".
std::string duration_text(double seconds);

}  // namespace esidh::bench
