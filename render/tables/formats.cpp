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

/// The key, then the notes and the further texts, each in the form `pattern` after `show` has written it.
template <class Show>
std::string notes_of(const Layout& layout, std::vector<std::string> notes,
                     const std::vector<std::string>& further, fmt::format_string<std::string> pattern,
                     Show show) {
  if (!layout.key.empty()) notes.insert(notes.begin(), layout.key);
  notes.insert(notes.end(), further.begin(), further.end());
  std::string text;
  for (const std::string& note : notes) text += fmt::format(pattern, show(note));
  return text;
}

/// The columns in as few blocks as fit a terminal. Each block repeats the labels, and leaves out the rows
/// that have nothing in it.
std::string text_blocks(const Layout& layout) {
  const auto width = [&](std::size_t first, std::size_t end) {
    std::size_t sum = 0;
    for (const Column& column : std::span(layout.columns).subspan(first, end - first)) {
      std::size_t widest = width_of(column.heading);
      for (const std::string& cell : column.cells) widest = std::max(widest, width_of(cell));
      sum += widest + 2;
    }
    return sum;
  };
  // A table that is only a little too wide reads better whole.
  const std::size_t whole = width(0, layout.columns.size());
  const std::size_t limit = whole <= terminal_width * 6 / 5 ? whole : terminal_width + 2;
  std::vector<std::string> blocks;
  for (auto group = layout.groups.begin(); group != layout.groups.end();) {
    const std::size_t first = group->first;
    std::size_t end = group->end;
    while (++group != layout.groups.end() && width(0, layout.labels) + width(first, group->end) <= limit)
      end = group->end;
    std::vector<Column> block;
    for (std::size_t i = 0; i < end; ++i) {
      if (i < layout.labels || i >= first) block.push_back(layout.columns[i]);
    }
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
  std::string below = notes_of(layout, table.notes, table.remarks, "{}", wrapped);
  for (const std::string& warning : table.warnings) below += wrapped("Warning: " + warning);
  return below.empty() ? text : text + '\n' + below;
}

std::string to_markdown(const Table& table) {
  const Layout layout = lay_out(table);
  std::string text = fmt::format("## {}\n\n", markdown_text(layout.caption));
  if (!table.opening.empty()) text += markdown_text(table.opening) + "\n\n";
  for (std::size_t line = 0; line <= table.rows.size(); ++line) {
    text += fmt::format("| {} |\n", fmt::join(layout.line(line, markdown_text), " | "));
    if (line > 0) continue;
    for (const Column& column : layout.columns) text += column.align == Align::left ? "| --- " : "| ---: ";
    text += "|\n";
  }
  return text + notes_of(layout, table.notes, {}, "\n{}\n", markdown_text);
}

std::string to_csv(const Table& table) {
  if (table.long_form) return to_csv(*table.long_form);
  const auto number = [](double value) { return std::isfinite(value) ? fmt::format("{}", value) : ""; };
  std::vector<std::vector<std::string>> lines(table.rows.size() + 1);
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    const auto add = [&](const std::string& suffix, auto field) {
      const auto is_blank = [&](const auto& row) { return field(cell_at(row, i)).empty(); };
      if (!suffix.empty() && std::ranges::all_of(table.rows, is_blank)) return;
      lines[0].push_back(csv_text(table.headings[i] + suffix));
      for (std::size_t row = 0; row < table.rows.size(); ++row)
        lines[row + 1].push_back(field(cell_at(table.rows[row], i)));
    };
    add("", [&](const Cell& cell) { return cell.value ? number(*cell.value) : csv_text(cell.text); });
    add(" low", [&](const Cell& cell) { return cell.interval ? number(cell.interval->first) : ""; });
    add(" high", [&](const Cell& cell) { return cell.interval ? number(cell.interval->second) : ""; });
    add(" source", [](const Cell& cell) { return std::string(to_string(cell.source)); });
  }
  std::string text;
  for (const auto& line : lines) text += fmt::format("{}\n", fmt::join(line, ","));
  return text;
}

std::string to_html(const Table& table, bool with_title) {
  constexpr std::size_t longest_label =
      40;  // A column with a longer text holds sentences, which a page wraps.
  const Layout layout = lay_out(table);
  std::vector<std::string> lines(table.rows.size() + 1);
  for (const Column& column : layout.columns) {
    const bool is_prose =
        std::ranges::any_of(column.cells, [](const auto& cell) { return width_of(cell) > longest_label; });
    const char* style = is_prose                       ? R"( class="prose")"
                        : column.align == Align::right ? R"( class="figure")"
                                                       : "";
    lines[0] += fmt::format("<th{}>{}</th>", style, html_text(column.heading));
    for (std::size_t row = 0; row < table.rows.size(); ++row)
      lines[row + 1] += fmt::format("<td{}>{}</td>", style, html_text(column.cells[row]));
  }
  std::string text = with_title || layout.caption != table.title
                         ? fmt::format("<h3>{}</h3>\n", html_text(layout.caption))
                         : "";
  text += fmt::format("<div class=\"wide\"><table>\n<thead><tr>{}</tr></thead>\n<tbody>\n", lines[0]);
  for (const std::string& line : std::span(lines).subspan(1)) text += fmt::format("<tr>{}</tr>\n", line);
  return text + "</tbody></table></div>\n" +
         notes_of(layout, table.notes, table.remarks, "<p class=\"note\">{}</p>\n", html_text);
}

}  // namespace esidh::render
