#pragma once

#include <string>
#include <utility>
#include <vector>

#include "bench/results/results.hpp"
#include "bench/results/statistics.hpp"
#include "bench/tables/table.hpp"

namespace esidh::bench {

inline constexpr PerPhase<const char*> phase_headings = {"gen A", "gen B", "agree A", "agree B"};

/// Every row of a run, with its speed-up and its ratios to peers.
Table run_table(const Results& results);

/// The machine, the build and the length of a run, each under its name.
std::vector<std::pair<std::string, std::string>> facts_of(const Results& results);

/// Whether our rows differ in this option.
bool varies(const Results& results, std::string Contestant::*option);

/// A measured ratio with its interval.
Cell ratio_cell(const Ratio& ratio);

}  // namespace esidh::bench
