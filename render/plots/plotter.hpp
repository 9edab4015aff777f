#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "bench/results/observer.hpp"

namespace esidh::render {

struct Figure {
  std::string name;      ///< The stem of its files: lower-case letters, digits and dashes.
  std::string title;     ///< Drawn above it, unless the style has another.
  std::string caption;   ///< The page shows it.
  std::string drawing;   ///< JSON for plots.py, whose "kind" names a function there.
  std::string caveat{};  ///< It is drawn with or without the title.
};

inline constexpr std::array<const char*, 3> figure_extensions = {".svg", ".pdf", ".png"};

/// Runs plots.py in a temporary folder, with the first Python that can, and returns the contents of the files
/// that it drew, by name. Whatever keeps a figure from being drawn is a notice, not an error.
std::map<std::string, std::string> draw_figures(const std::vector<Figure>& figures,
                                                const bench::Observer& observer);

}  // namespace esidh::render
