#pragma once

#include <filesystem>
#include <vector>

#include "bench/results/observer.hpp"
#include "render/report/choices.hpp"
#include "render/report/section.hpp"

namespace esidh::render {

/// One section for each input, whose kind is told by its content. No section has figures from two inputs.
/// No two tables have one id, and no two figures one name. Throws Error.
std::vector<Section> read_sections(const std::vector<std::filesystem::path>& inputs, SeriesChoice choice,
                                   const bench::Observer& observer);

}  // namespace esidh::render
