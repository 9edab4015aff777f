#include "render/tables/formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "render/tables/escapes.hpp"
#include "render/tables/layout.hpp"

namespace esidh::render {
namespace {

template <class Show>
std::string line_of(const std::vector<Column>& columns, std::string_view separator, Show show) {
  std::vector<std::string> parts;
  parts.reserve(columns.size());
  for (const Column& column : columns) parts.push_back(show(column));
  return fmt::format("{}", fmt::join(parts, separator));
}

/// Whether the column holds sentences, which a page should wrap.
bool is_prose(const Column& column) {
  constexpr std::size_t longest_label = 40;
  return std::any_of(column.cells.begin(), column.cells.end(),
                     [](const std::string& cell) { return width_of(cell) > longest_label; });
}

/// The columns in as few blocks as fit a terminal. Each block repeats the labels, and leaves out the rows
/// that have nothing in it.
std::string text_blocks(const Layout& layout) {
  const auto widest = [](const Column& column) {
    std::size_t width = width_of(column.heading);
    for (const std::string& cell : column.cells) width = std::max(width, width_of(unmarked(cell)));
    return width + 2;
  };
  // A table that is only a little too wide reads better whole.
  std::size_t whole = 0;
  for (const Column& column : layout.columns) whole += widest(column);
  const std::size_t limit = whole <= terminal_width * 6 / 5 ? whole : terminal_width + 2;
  std::vector<std::string> blocks;
  for (std::size_t next = layout.labels; next < layout.columns.size();) {
    std::vector<Column> block(layout.columns.begin(),
                              layout.columns.begin() + static_cast<std::ptrdiff_t>(layout.labels));
    std::size_t width = 0;
    for (const Column& column : block) width += widest(column);
    do {
      width += widest(block.emplace_back(layout.columns[next++]));
    } while (next < layout.columns.size() && width + widest(layout.columns[next]) <= limit);
    for (std::size_t row = block[0].cells.size(); !blocks.empty() && row-- > 0;) {
      const auto is_blank = [&](const Column& column) { return column.cells[row].empty(); };
      if (!std::ranges::all_of(std::span(block).subspan(layout.labels), is_blank)) continue;
      for (Column& column : block)
        column.cells.erase(column.cells.begin() + static_cast<std::ptrdiff_t>(row));
    }
    blocks.push_back(render_table(block));
  }
  return fmt::format("{}", fmt::join(blocks, "\n"));
}

}  // namespace

std::string to_text(const Table& table) {
  const Layout layout = lay_out(table);
  std::string text = wrapped(layout.caption);
  if (!table.opening.empty()) text += wrapped(table.opening);
  text += '\n' + text_blocks(layout);
  std::string below;
  for (const std::string& note : layout.notes) below += wrapped(note);
  for (const std::string& remark : table.remarks) below += wrapped(remark);
  for (const std::string& warning : table.warnings) below += wrapped("Warning: " + warning);
  return below.empty() ? text : text + '\n' + below;
}

std::string to_markdown(const Table& table) {
  const Layout layout = lay_out(table);
  const auto line = [&](auto show) { return fmt::format("| {} |\n", line_of(layout.columns, " | ", show)); };
  std::string text = fmt::format("## {}\n\n", markdown_text(layout.caption));
  if (!table.opening.empty()) text += markdown_text(table.opening) + "\n\n";
  text += line([](const Column& column) { return markdown_text(column.heading); });
  text += line([](const Column& column) { return column.align == Align::left ? "---" : "---:"; });
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += line([&](const Column& column) { return markdown_text(column.cells[row]); });
  }
  for (const std::string& note : layout.notes) text += fmt::format("\n{}\n", markdown_text(note));
  return text;
}

std::string to_csv(const Table& table) {
  if (table.long_form) return to_csv(*table.long_form);
  const auto number = [](double value) { return std::isfinite(value) ? fmt::format("{}", value) : ""; };
  std::vector<Column> columns;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    const auto add = [&](std::string_view suffix, auto field) {
      Column column = {csv_text(table.headings[i] + std::string(suffix))};
      for (const auto& row : table.rows) column.cells.push_back(field(cell_at(row, i)));
      const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
      if (suffix.empty() || std::any_of(column.cells.begin(), column.cells.end(), is_filled)) {
        columns.push_back(std::move(column));
      }
    };
    add("", [&](const Cell& cell) { return cell.value ? number(*cell.value) : csv_text(cell.text); });
    add(" low", [&](const Cell& cell) { return cell.interval ? number(cell.interval->first) : ""; });
    add(" high", [&](const Cell& cell) { return cell.interval ? number(cell.interval->second) : ""; });
    add(" source", [](const Cell& cell) { return std::string(to_string(cell.source)); });
  }
  std::string text = line_of(columns, ",", [](const Column& column) { return column.heading; }) + '\n';
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += line_of(columns, ",", [&](const Column& column) { return column.cells[row]; }) + '\n';
  }
  return text;
}

std::string to_html(const Table& table, bool with_title) {
  const Layout layout = lay_out(table);
  std::vector<std::string_view> styles;
  styles.reserve(layout.columns.size());
  for (const Column& column : layout.columns) {
    const bool right = column.align == Align::right;
    styles.emplace_back(is_prose(column) ? R"( class="prose")" : right ? R"( class="figure")" : "");
  }
  const auto line = [&](std::string_view tag, auto show) {
    std::string cells;
    for (std::size_t i = 0; i < styles.size(); ++i) {
      cells += fmt::format("<{0}{1}>{2}</{0}>", tag, styles[i], html_text(show(layout.columns[i])));
    }
    return fmt::format("<tr>{}</tr>\n", cells);
  };
  std::string text = with_title || layout.caption != table.title
                         ? fmt::format("<h3>{}</h3>\n", html_text(layout.caption))
                         : "";
  text += fmt::format("<div class=\"wide\"><table>\n<thead>{}</thead>\n<tbody>\n",
                      line("th", [](const Column& column) { return column.heading; }));
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += line("td", [&](const Column& column) { return column.cells[row]; });
  }
  text += "</tbody></table></div>\n";
  for (const std::string& note : layout.notes) {
    text += fmt::format("<p class=\"note\">{}</p>\n", html_text(note));
  }
  return text;
}

}  // namespace esidh::render
