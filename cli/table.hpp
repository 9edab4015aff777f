#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace esidh::cli {

enum class Align : std::uint8_t { left, right };

struct Column {
  std::string heading{};
  Align align = Align::left;
  std::vector<std::string> cells{};
};

/// Appends one cell to each column.
void add_row(std::vector<Column>& columns, const std::vector<std::string>& cells);

/// Columns of equal length as aligned text. The line of headings is left out if all are empty.
std::string render_table(const std::vector<Column>& columns);

}  // namespace esidh::cli
