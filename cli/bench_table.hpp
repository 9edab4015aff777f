#pragma once

#include <string>

#include "bench/results/results.hpp"

namespace esidh::cli {

/// The table of a run, with the lines that say where it comes from and how to read it.
std::string render_bench_table(const bench::Results& results);

}  // namespace esidh::cli
