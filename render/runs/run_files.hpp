#pragma once

#include <string>

#include "bench/results/results.hpp"

// A run as the text of a file. docs/files.md describes the formats.

namespace esidh::render {

/// The raw samples, and where they come from.
std::string to_result_file(const bench::Results& results);

/// Each row's medians and ratios, and the warnings. For SIKE and chains it is the result file.
std::string to_summary_json(const bench::Results& results);

}  // namespace esidh::render
