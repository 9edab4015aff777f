#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "bench/results/observer.hpp"
#include "render/report/section.hpp"

namespace esidh::render {

inline constexpr std::array<const char*, 3> figure_extensions = {".svg", ".pdf", ".png"};

/// Runs plots.py in a temporary folder, with the first Python that can, and returns the contents of the files
/// that it drew, by name. Whatever keeps a figure from being drawn is a notice, not an error.
std::map<std::string, std::string> draw_figures(const std::vector<Figure>& figures,
                                                const bench::Observer& observer);

}  // namespace esidh::render
