#pragma once

#include "bench/results/summary.hpp"
#include "bench/tables/table.hpp"

namespace esidh::bench {

inline bool has_flat_table(Job job) { return job == Job::kem || job == Job::chain; }

/// The table in the JSON of a run of SIKE or of a chain, with one row for each of the run's. Programs read
/// its cells by their places, so its columns never change.
Table flat_table(const Results& results, const Summaries& summaries);

}  // namespace esidh::bench
