#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/report/choices.hpp"

// Figures against the number of cores. A table and its drawing are made of the same cells.

namespace esidh::render {

struct Curve {
  std::vector<std::string> labels;
  std::string panel{};  ///< Curves that share it are drawn together, with it on their axis.
  Cell time{};          ///< This is the time on one core.
  std::map<int, Cell> by_cores{};
  std::map<int, Cell> on_equal_cores{};
};

struct Curves {
  std::vector<std::string> label_headings;
  std::string time_heading;  ///< It is empty if the table has no such column.
  std::vector<Curve> all{};

  /// The one with these labels, which is added if need be.
  Curve& with(const std::vector<std::string>& labels);
};

/// The series go down the side, and the cores across.
Table table_of(const Curves& curves, std::string id, std::string title);

/// `ideal`: the figures are speed-ups, so the diagonal is drawn too.
Figure cores_figure(const std::string& name, const std::string& title, const Curves& curves, bool ideal,
                    SeriesChoice& choice);

/// Names the rows of a table for a figure, by the labels that tell each from the others.
std::vector<std::string> short_names(Table table, SeriesChoice& choice);

}  // namespace esidh::render
