#include "bench/tables/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/tables/escapes.hpp"
#include "bench/tables/layout.hpp"

namespace esidh::bench {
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

// The kernel sets \@nodocument to \relax once a document has begun.
constexpr std::string_view latex_opening =
    R"(% Compile this file alone, or \input it into a document that uses booktabs and graphicx.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\esidhtableend{}
\else
  \documentclass{article}
  \usepackage[margin=2cm]{geometry}
  \usepackage{booktabs,graphicx}
  \def\esidhtableend{\end{document}}
  \begin{document}
\fi
)";

/// Rows from `first` up to `end`, shrunk if they are wider than the text.
std::string latex_tabular(const std::vector<Column>& columns, std::size_t first, std::size_t end) {
  const std::string shape = line_of(columns, "", [](const Column& column) {
    return is_prose(column) ? "p{7cm}" : column.align == Align::left ? "l" : "r";
  });
  std::string text = "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n";
  text += fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n", shape,
                      line_of(columns, " & ", [](const Column& c) { return latex_text(c.heading); }));
  for (std::size_t row = first; row < end; ++row) {
    text += line_of(columns, " & ", [&](const Column& c) { return latex_text(c.cells[row]); }) + " \\\\\n";
  }
  return text + "\\bottomrule\n\\end{tabular}}\n";
}

/// How many rows from `first` on fit on a page, with room for the notes.
std::size_t rows_on_page(const std::vector<Column>& columns, std::size_t first, std::size_t rows) {
  constexpr std::size_t lines_on_page = 40;
  constexpr std::size_t prose_width = 42;
  std::size_t row = first;
  for (std::size_t lines = 0; row < rows && lines < lines_on_page; ++row) {
    std::size_t longest = 0;
    for (const Column& column : columns) longest = std::max(longest, width_of(column.cells[row]));
    lines += 1 + longest / prose_width;
  }
  return row - first;
}

}  // namespace

std::string to_text(const Table& table) {
  const Layout layout = lay_out(table);
  std::string text = wrapped(table.title) + '\n' + render_table(layout.columns);
  if (!layout.notes.empty()) text += '\n';
  for (const std::string& note : layout.notes) text += wrapped(note);
  return text;
}

std::string to_markdown(const Table& table) {
  const Layout layout = lay_out(table);
  const auto line = [&](auto show) { return fmt::format("| {} |\n", line_of(layout.columns, " | ", show)); };
  std::string text = fmt::format("## {}\n\n", markdown_text(table.title));
  text += line([](const Column& column) { return markdown_text(column.heading); });
  text += line([](const Column& column) { return column.align == Align::left ? "---" : "---:"; });
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += line([&](const Column& column) { return markdown_text(column.cells[row]); });
  }
  for (const std::string& note : layout.notes) text += fmt::format("\n{}\n", markdown_text(note));
  return text;
}

std::string to_csv(const Table& table) {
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

std::string to_latex(const Table& table) {
  const Layout layout = lay_out(table);
  std::string text(latex_opening);
  // A float cannot break across pages, so a long table is several.
  for (std::size_t first = 0;;) {
    const std::size_t end = first + rows_on_page(layout.columns, first, table.rows.size());
    text += "\\begin{table}[!htbp]\n\\centering\\small\n";
    text += first == 0 ? fmt::format("\\caption{{{}}}\\label{{tab:{}}}\n", latex_text(table.title), table.id)
                       : fmt::format("\\addtocounter{{table}}{{-1}}\\caption[]{{{} (continued)}}\n",
                                     latex_text(table.title));
    text += "\\smallskip\n" + latex_tabular(layout.columns, first, end);
    text += "\\par\\smallskip\\raggedright\\footnotesize\n";
    const bool last = end == table.rows.size();
    // Every part needs the key to its marks.
    const std::size_t notes = layout.notes.size() - (last ? 0 : table.notes.size());
    for (std::size_t i = 0; i < notes; ++i) text += latex_text(layout.notes[i]) + "\\par\n";
    text += "\\end{table}\n";
    if (last) return text + "\\esidhtableend\n";
    text += "\\clearpage\n";
    first = end;
  }
}

std::string to_html(const Table& table) {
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
  std::string text = table.title.empty() ? "" : fmt::format("<h3>{}</h3>\n", html_text(table.title));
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

}  // namespace esidh::bench
