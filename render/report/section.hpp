#pragma once

#include <string>
#include <vector>

#include "render/plots/plotter.hpp"
#include "render/tables/table.hpp"

namespace esidh::render {

/// What one input adds to a report. All of it is plain text.
struct Section {
  std::string title{};
  Facts facts{};  ///< Such as the machine and the build.
  std::vector<Table> tables{};
  std::vector<Figure> figures{};
  std::vector<std::string> warnings{};  ///< Reasons to distrust its figures.

  void add(std::optional<Figure> figure) {
    if (figure) figures.push_back(std::move(*figure));
  }

  /// Gives every table and figure a sentence without which it would be misread.
  void set_caveat(const std::string& sentence) {
    for (Table& table : tables) table.caveat = sentence;
    for (Figure& figure : figures) figure.caveat = sentence;
  }
};

}  // namespace esidh::render
