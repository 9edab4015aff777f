#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "bench/tables/columns.hpp"
#include "bench/tables/table.hpp"

namespace esidh::bench {

/// "measured", "simulated", "published" or "counted"; empty for none.
std::string_view to_string(Source source);

/// A row that is shorter than the headings ends in empty cells.
const Cell& cell_at(const std::vector<Cell>& row, std::size_t column);

/// Whether the cell has a finite value.
bool has_figure(const Cell& cell);

/// A time as a cell, to three significant digits or to the microsecond.
Cell milliseconds(double nanoseconds, Source source);

/// A table as plain text that a person reads, before any format's escapes.
struct Layout {
  std::vector<Column> columns;
  std::vector<std::string> notes;  ///< The first says where the figures come from, if there are any.
};

/// A simulated figure gets a ~. The first note names the columns of each other source; where one heading
/// has several, each figure gets a letter.
Layout lay_out(const Table& table);

}  // namespace esidh::bench
