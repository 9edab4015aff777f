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

/// The first columns, which name a row. At least one column is not among them.
std::size_t count_labels(const Table& table);

struct LaidColumn : Column {
  std::string title;             ///< What its heading shares with a neighbour's, before a comma.
  Source source = Source::none;  ///< That of its last figure that is not simulated.
  bool has_intervals = false;

  [[nodiscard]] std::string own_heading() const {
    return heading.substr(title.empty() ? 0 : title.size() + 2);
  }
};

/// Neighbouring columns that a reader compares, and which no format parts.
struct Group {
  std::size_t first;
  std::size_t end;
};

/// A table as plain text that a person reads, before any format's escapes.
struct Layout {
  std::string caption;  ///< The title, then the columns that are the same in every row.
  std::size_t labels = 0;
  std::vector<LaidColumn> columns{};
  std::vector<Group> groups{};  ///< They hold every column after the labels.
  std::string key{};            ///< Says where the figures come from, and whether to distrust them.

  /// One line of the table, with each text as `show` writes it. Line 0 has the headings.
  template <class Show>
  [[nodiscard]] std::vector<std::string> line(std::size_t number, Show show) const {
    std::vector<std::string> texts;
    texts.reserve(columns.size());
    for (const LaidColumn& column : columns)
      texts.push_back(show(number == 0 ? column.heading : column.cells[number - 1]));
    return texts;
  }
};

/// A simulated figure ends in a *. The key names the columns of each other source; where one heading has
/// several, each figure gets a letter. `dash` stands between the ends of an interval.
Layout lay_out(const Table& table, std::string_view dash = "-");

}  // namespace esidh::render
