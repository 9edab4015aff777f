#pragma once

#include <filesystem>
#include <vector>

#include "bench/measure/request.hpp"
#include "bench/report/section.hpp"

namespace esidh::bench {

/// One section for each input, whose kind is told by its content. No section has figures from two inputs.
/// No two tables have one id, and no two figures one name. Throws Error.
std::vector<Section> read_sections(const std::vector<std::filesystem::path>& inputs,
                                   const Observer& observer);

}  // namespace esidh::bench
