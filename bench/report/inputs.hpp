#pragma once

#include <filesystem>
#include <vector>

#include "bench/report/section.hpp"
#include "bench/report/series_choice.hpp"
#include "bench/results/observer.hpp"

namespace esidh::bench {

/// One section for each input, whose kind is told by its content. No section has figures from two inputs.
/// No two tables have one id, and no two figures one name. Throws Error.
std::vector<Section> read_sections(const std::vector<std::filesystem::path>& inputs, SeriesChoice choice,
                                   const Observer& observer);

}  // namespace esidh::bench
