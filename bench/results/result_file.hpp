#pragma once

#include <string>
#include <string_view>

#include "bench/results/results.hpp"

namespace esidh::bench {

// docs/result-files.md describes the format.

/// The text of a result file: the raw samples, and where they come from.
std::string to_result_file(const Results& results);

/// Reads that text, ignoring keys that it does not know. `what` is such as "result file 'a.json'".
/// Throws Error.
Results parse_result_file(std::string_view text, const std::string& what);

/// One JSON object: a result file with each row's quantiles and ratios in place of its samples.
std::string to_summary_json(const Results& results);

}  // namespace esidh::bench
