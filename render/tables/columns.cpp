#include "render/tables/columns.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "render/tables/escapes.hpp"

namespace esidh::render {

std::size_t width_of(std::string_view text) {
  const std::string shown = printable(text);
  return static_cast<std::size_t>(utf8::distance(shown.begin(), shown.end()));
}

void add_row(std::vector<Column>& columns, const std::vector<std::string>& cells) {
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].cells.push_back(cells.at(i));
}

std::string render_table(const std::vector<Column>& columns) {
  const bool headed = std::ranges::any_of(columns, [](const Column& c) { return !c.heading.empty(); });
  std::vector<std::string> lines;
  for (const Column& column : columns) {
    std::vector<std::string> cells;
    if (headed) cells.push_back(printable(column.heading));
    for (const std::string& cell : column.cells) cells.push_back(printable(cell));

    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, width_of(cell));
    lines.resize(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(width - width_of(cells[i]), ' ');
      lines[i] += (column.align == Align::left ? cells[i] + padding : padding + cells[i]) + "  ";
    }
  }

  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::vector<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string wrapped(std::string_view text) {
  std::string lines;
  std::string line;
  for (const std::string& word : words_of(printable(text))) {
    if (!line.empty() && width_of(line) + 1 + width_of(word) > terminal_width) {
      lines += line + '\n';
      line.clear();
    }
    line.append(line.empty() ? "" : " ").append(word);
  }
  return lines + line + '\n';
}

}  // namespace esidh::render
