#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "render/tables/columns.hpp"
#include "render/tables/table.hpp"

namespace esidh::render {

/// "measured", "simulated", "published" or "counted"; empty for none.
std::string_view to_string(Source source);

/// A row that is shorter than the headings ends in empty cells.
const Cell& cell_at(const std::vector<Cell>& row, std::size_t column);

/// Whether the cell has a finite value.
bool has_figure(const Cell& cell);

/// A table as plain text that a person reads, before any format's escapes.
struct Layout {
  std::string caption;  ///< The title, then the columns that are the same in every row.
  std::vector<Column> columns;
  std::size_t labels = 0;  ///< The first columns, which name a row. At least one column is not among them.
  std::string key;         ///< Says where the figures come from; empty if there are none.
  std::vector<std::string> notes;  ///< The key, then the table's own.
};

/// A simulated figure ends in a *. The key names the columns of each other source; where one heading has
/// several, each figure gets a letter. `dash` stands between the ends of an interval.
Layout lay_out(const Table& table, std::string_view dash = "-");

}  // namespace esidh::render
