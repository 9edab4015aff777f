#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "render/tables/layout.hpp"

// Fitting a table into a column of a paper without making its type smaller. Lengths are TeX's points, for
// 8 pt Computer Modern, which is wider than Times and Libertine.

namespace esidh::render {

inline constexpr double column_gap_points = 6;

/// Never less than the true width, for the characters that the default fonts have.
double points_of(std::string_view text);
/// The lines that the text takes when it is broken between words.
std::size_t lines_of(std::string_view text, double points);

/// Some of a layout's columns, side by side.
struct Block {
  std::vector<std::size_t> columns;
  std::vector<double> points;  ///< The width of each. Longer text is broken into lines.
};

struct Arrangement {
  /// The first labels, which stand on a line of their own above the rows that share them.
  std::size_t grouped = 0;
  /// One below the other. Each starts with the other labels.
  std::vector<Block> blocks;
};

/// The arrangement with the fewest lines that is no wider than `points`.
Arrangement arrange(const Layout& layout, double points);

/// One row of a block.
struct SetRow {
  std::size_t row;
  std::string group;  ///< The text of its grouped labels.
  std::size_t lines;  ///< It does not count the lines of the group.
};
/// A later block leaves out the rows that have nothing in it.
std::vector<SetRow> rows_of(const Layout& layout, const Arrangement& arrangement, std::size_t block);
std::size_t heading_lines(const Layout& layout, const Block& block);

}  // namespace esidh::render
