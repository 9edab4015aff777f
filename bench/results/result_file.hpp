#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "bench/results/summary.hpp"

namespace esidh::bench {

// docs/files.md describes the formats.

/// Whether the job's result file holds its summary too, and is completed to a table file when it is written.
inline bool is_stored_as_table(Job job) { return job == Job::kem || job == Job::chain; }

/// The raw samples, and where they come from. With the run's summaries, it has those and the warnings too.
nlohmann::ordered_json result_json(const Results& results, const Summaries& summaries = {});
/// Each row's medians and ratios, and the warnings.
nlohmann::ordered_json summary_json(const Results& results);

/// Adds the "ratio" to an object, and its "interval" if it has one.
nlohmann::ordered_json write_estimate(const Estimate& estimate, nlohmann::ordered_json out = {});

/// Reads a result file, ignoring keys that it does not know. `what` is such as "result file 'a.json'".
/// Throws Error.
Results parse_result_file(std::string_view text, const std::string& what);

/// The "kind" of a job's result file.
std::string_view stored_kind(Job job);
std::string_view to_string(CostSource costs);

}  // namespace esidh::bench
