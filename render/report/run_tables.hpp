#pragma once

#include <string>

#include "bench/results/results.hpp"
#include "render/report/choices.hpp"
#include "render/report/section.hpp"

namespace esidh::render {

/// What names a row's series: its set, its variant and its other options.
std::vector<std::string> labels_of(const bench::Row& row);

/// A run's facts, warnings and tables, and the figures that show those tables.
Section run_section(const bench::Results& results, SeriesChoice& choice);

/// The same tables for a terminal, with the warnings last.
std::string to_text(const bench::Results& results);

}  // namespace esidh::render
