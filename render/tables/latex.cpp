#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/tables/embedded.hpp"
#include "render/tables/escapes.hpp"
#include "render/tables/formats.hpp"
#include "render/tables/layout.hpp"

namespace esidh::render {
namespace {

/// The groups as fit_table.tex takes them, and the lines of headings. A group's title stands above its
/// columns.
std::pair<std::string, std::string> groups_and_head(const Layout& layout) {
  std::string groups;
  std::string spanners(layout.labels, '&');
  std::string rules;
  std::vector<std::string> headings;
  for (const LaidColumn& column : layout.columns) headings.push_back(latex_text(column.own_heading()));
  for (const auto& [first, end] : layout.groups) {
    const std::string& title = layout.columns[first].title;
    groups += fmt::format(R"(\esidhgroup{{{}}}{{{}}}{{{}}})", first + 1, end, latex_text(title));
    spanners += fmt::format(R"({}\multicolumn{{{}}}{{c}}{{{}}})", first == layout.labels ? "" : " & ",
                            end - first, latex_text(title));
    if (!title.empty()) rules += fmt::format(R"(\cmidrule(lr){{{}-{}}})", first + 1, end);
  }
  const std::string above = rules.empty() ? "" : fmt::format("{} \\\\\n{}%\n", spanners, rules);
  return {groups, fmt::format("{}{} \\\\\n", above, fmt::join(headings, " & "))};
}

}  // namespace

std::string to_latex(const Table& table, const LatexRoom& room) {
  const Layout layout = lay_out(table, "–");
  const auto [groups, head] = groups_and_head(layout);
  std::string shape;
  for (const LaidColumn& column : layout.columns)
    shape += column.has_intervals ? 'c' : column.align == Align::left ? 'l' : 'r';
  std::string rows;
  for (std::size_t line = 1; line <= table.rows.size(); ++line)
    rows += fmt::format("{} \\\\\n", fmt::join(layout.line(line, latex_text), " & "));
  std::string notes;
  for (const std::string& note : table.notes) notes += fmt::format("{{{}}}", latex_text(note));
  return fmt::format(R"({}
\esidhtable{{{{{}}}{{{}}}}}{{{}}}{{{}}}
{{{}}}{{{}}}
{{\begin{{tabular}}{{{}}}
\toprule
{}\midrule
{}\bottomrule
\end{{tabular}}}}
{{{}}}
{{{}}}
{{{}}}%
\endgroup\esidhtableend
)",
                     embedded::fit_table_tex, room.wide ? "table*" : "table",
                     room.wide ? R"(\textwidth)" : room.most, latex_text(layout.caption),
                     room.label + table.id, layout.labels, groups, shape, head, rows,
                     latex_text(table.opening), latex_text(layout.key), notes);
}

}  // namespace esidh::render
