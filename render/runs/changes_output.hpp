#pragma once

#include <string>

#include "bench/results/changes.hpp"

namespace esidh::render {

/// Each row's total, and the parts that changed, for a terminal.
std::string to_text(const bench::Changes& changes, const bench::Results& before, const bench::Results& after);
/// Everything, as one JSON object.
std::string to_json(const bench::Changes& changes, const bench::Results& before, const bench::Results& after);

}  // namespace esidh::render
