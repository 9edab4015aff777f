#pragma once

#include <string>
#include <string_view>

#include "bench/results/results.hpp"

namespace esidh::bench {

// docs/files.md describes the formats.

/// The text of a result file: the raw samples, and where they come from.
std::string to_result_file(const Results& results);

/// One JSON object with each row's medians and ratios, and the warnings. It has no samples, except for SIKE
/// and chains, where it is the result file too.
std::string to_summary_json(const Results& results);

/// Reads a result file, ignoring keys that it does not know. `what` is such as "result file 'a.json'".
/// Throws Error.
Results parse_result_file(std::string_view text, const std::string& what);

/// The "kind" of a job's result file.
std::string_view stored_kind(Job job);
std::string_view to_string(CostSource costs);

}  // namespace esidh::bench
