#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace esidh::render {

/// The characters in a line of prose or of a table.
inline constexpr std::size_t terminal_width = 100;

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

/// Prose as printable lines of at most terminal_width, unless one word is longer.
std::string wrapped(std::string_view text);

/// What stands between blanks.
std::vector<std::string> words_of(std::string_view text);

/// Counts the UTF-8 characters.
std::size_t width_of(std::string_view text);

}  // namespace esidh::render
