#pragma once

#include <string>
#include <utility>
#include <vector>

#include "render/tables/table.hpp"

namespace esidh::render {

struct Figure {
  std::string name;     ///< The stem of its files: lower-case letters, digits and dashes.
  std::string title;    ///< Drawn above it, unless the style has another.
  std::string caption;  ///< The page shows it.
  std::string drawing;  ///< JSON for plots.py, whose "kind" names a function there.
};

/// What one input adds to a report. All of it is plain text.
struct Section {
  std::string title{};
  std::vector<std::pair<std::string, std::string>> facts{};  ///< Such as the machine and the build.
  std::vector<Table> tables{};
  std::vector<Figure> figures{};
  std::vector<std::string> warnings{};  ///< Reasons to distrust its figures.

  /// Adds a sentence without which any of its tables or figures would be misread.
  void note_on_all(const std::string& sentence) {
    for (Table& table : tables) table.notes.push_back(sentence);
    for (Figure& figure : figures) figure.caption += ' ' + sentence;
  }
};

}  // namespace esidh::render
