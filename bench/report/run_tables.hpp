#pragma once

#include <string>

#include "bench/report/section.hpp"
#include "bench/report/series_choice.hpp"
#include "bench/results/results.hpp"

namespace esidh::bench {

/// What names a row's series: its set, its variant and its other options.
std::vector<std::string> labels_of(const Row& row);

/// A run's facts, warnings and tables, and the figures that show those tables.
Section run_section(const Results& results, SeriesChoice& choice);

/// The same tables for a terminal, with the warnings last.
std::string to_text(const Results& results);

}  // namespace esidh::bench
