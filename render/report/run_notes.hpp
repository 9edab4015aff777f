#pragma once

#include <string>
#include <utility>
#include <vector>

#include "bench/results/summary.hpp"

// What is said around the tables of a run.

namespace esidh::render {

/// The machine, the build and the length of a run, each under its name.
std::vector<std::pair<std::string, std::string>> facts_of(const bench::Results& results);

/// Such as "a key exchange within a batch".
std::string subject_of(const bench::Results& results);

// In each of these, `rows` are the indices of the rows that a table shows.

/// One sentence for each baseline, naming the sets that refer to it.
std::vector<std::string> baseline_notes(const bench::Results& results, const std::vector<std::size_t>& rows);
/// Where simulated figures come from, if any row has one.
std::vector<std::string> prediction_notes(const bench::Results& results,
                                          const std::vector<std::size_t>& rows);
/// How the work of peers differs from ours, and how far their outputs were checked.
std::vector<std::string> peer_notes(const bench::Results& results);
/// How long opening a context took.
std::vector<std::string> setup_notes(const bench::Results& results, const std::vector<std::size_t>& rows);

}  // namespace esidh::render
