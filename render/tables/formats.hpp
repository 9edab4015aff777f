#pragma once

#include <string>
#include <string_view>

#include "render/tables/table.hpp"

namespace esidh::render {

// Every format says where each figure comes from, and keeps the table's text from acting as markup.
// docs/measuring.md describes them.

/// Aligned for a terminal, with the notes wrapped.
std::string to_text(const Table& table);
std::string to_markdown(const Table& table);
/// Unrounded figures, with their intervals and sources in columns of their own. No title and no notes.
std::string to_csv(const Table& table);
/// The narrowest column of the usual two-column classes, in TeX's points. What fits it fits LNCS too.
inline constexpr double narrow_column_points = 229;
/// With booktabs, at 8 pt, and no wider than so many points. It compiles alone, and can be \input into a
/// paper.
std::string to_latex(const Table& table, double points = narrow_column_points);
/// A fragment of a page.
std::string to_html(const Table& table, bool with_title = true);

/// The stored JSON, of kind "table".
std::string to_table_file(Table table);
/// Reads that text. `what` is such as "table file 'a.json'". Throws Error.
Table parse_table_file(std::string_view text, const std::string& what);

}  // namespace esidh::render
