#pragma once

#include <string>
#include <string_view>

#include "render/tables/table.hpp"
#include "support/json_reader.hpp"

namespace esidh::render {

// Every format says where each figure comes from, and keeps the table's text from acting as markup.
// docs/reports.md describes them.

/// Aligned for a terminal, with the notes wrapped.
std::string to_text(const Table& table);
std::string to_markdown(const Table& table);
/// Unrounded figures, with their intervals and sources in columns of their own. No title and no notes.
std::string to_csv(const Table& table);
/// Where a LaTeX table may go.
struct LatexRoom {
  std::string most = R"(\textwidth)";  ///< Its greatest width, as TeX reads it.
  bool wide = false;                   ///< It goes across both columns, even if it would fit one.
  std::string label = "tab:";          ///< Its label is this and its id.
};
/// At 8 pt, with booktabs. It compiles alone, and can be \input into a paper, where LaTeX makes it fit.
std::string to_latex(const Table& table, const LatexRoom& room = {});
/// A fragment of a page, which shows the opening, the facts and the warnings itself.
std::string to_html(const Table& table, bool with_title = true);

/// The stored JSON, of kind "table".
std::string to_table_file(Table table);
/// Reads that text. `what` is such as "table file 'a.json'". Throws Error.
Table parse_table_file(std::string_view text, const std::string& what);
/// Whether a text may be a table's id, which becomes part of a file's name and of a label.
bool is_id(const std::string& id);
/// The "interval" of a stored figure, if it has one. Throws Error.
std::optional<std::pair<double, double>> read_interval(const support::JsonReader& figure);

}  // namespace esidh::render
