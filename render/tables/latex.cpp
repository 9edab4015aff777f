#include <fmt/format.h>

#include <numeric>

#include "render/tables/escapes.hpp"
#include "render/tables/formats.hpp"
#include "render/tables/typesetting.hpp"

namespace esidh::render {
namespace {

// LaTeX sets \@nodocument to \relax once a document has begun.
constexpr std::string_view latex_opening =
    R"(% Compile this file alone, or \input it into a document that uses booktabs.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\esidhtableend{}
\else
  \documentclass{article}
  \usepackage{booktabs}
  \def\esidhtableend{\end{document}}
  \begin{document}
\fi
)";

/// A line is 9.5 pt high. That leaves room for the rules on a page of LNCS, whose text is 549 pt high.
constexpr std::size_t lines_in_a_float = 52;
/// LaTeX fails when too many floats wait for a page.
constexpr int floats_between_flushes = 12;

/// `anchor` is 't' or 'b': the line of a broken text that stands level with its neighbours.
std::string latex_cell(const std::string& text, double points, Align align, char anchor) {
  if (points_of(text) <= points) return latex_text(text);
  return fmt::format(R"(\parbox[{}]{{{:.1f}pt}}{{\ragged{}\strut {}\strut}})", anchor, points,
                     align == Align::left ? "right" : "left", latex_text(text));
}

/// Writes a table as floats. A float cannot break across pages, so a long table is several.
class FloatWriter {
 public:
  FloatWriter(const Table& table, double points)
      : table_(table),
        layout_(lay_out(table, "–")),
        points_(points),
        arrangement_(arrange(layout_, points)) {}

  std::string write() {
    open_float();
    for (std::size_t block = 0; block < arrangement_.blocks.size(); ++block) write_block(block);
    write_note(layout_.key);
    for (const std::string& note : table_.notes) {
      if (lines_ + lines_of(note, points_) > lines_in_a_float) next_float();
      write_note(note);
    }
    return text_ + "\\end{table}\n\\esidhtableend\n";
  }

 private:
  void open_float() {
    const std::string caption = latex_text(layout_.caption);
    text_ += "\\begin{table}[!htbp]\n";
    text_ += floats_++ == 0
                 ? fmt::format("\\caption{{{}}}\\label{{tab:{}}}\n", caption, table_.id)
                 : fmt::format("\\addtocounter{{table}}{{-1}}\\caption[]{{{} (continued)}}\n", caption);
    text_ += fmt::format(
        "\\fontsize{{8}}{{9.5}}\\selectfont\\frenchspacing\\tabcolsep={}pt\\hyphenpenalty="
        "10000\\exhyphenpenalty=10000\n\\centering\n",
        column_gap_points / 2);
    // The document sets the caption, in larger type.
    lines_ = 1 + 3 * lines_of(layout_.caption + " (continued)", 0.7 * points_) / 2;
    if (floats_ == 1) write_note(table_.opening);
  }

  void next_float() {
    text_ += floats_ % floats_between_flushes == 0 ? "\\end{table}\n\\clearpage\n" : "\\end{table}\n";
    open_float();
  }

  void write_note(const std::string& note) {
    if (note.empty()) return;
    text_ += fmt::format("\\smallskip{{\\raggedright {}\\par}}\n", latex_text(note));
    lines_ += lines_of(note, points_);
  }

  template <class Text>
  void write_line(const Block& block, char anchor, Text text_of) {
    for (std::size_t i = 0; i < block.columns.size(); ++i) {
      const Column& column = layout_.columns[block.columns[i]];
      text_ += (i == 0 ? "" : " & ") + latex_cell(text_of(column), block.points[i], column.align, anchor);
    }
    text_ += " \\\\\n";
  }

  void open_tabular(const Block& block) {
    std::string shape;
    for (const std::size_t column : block.columns)
      shape += layout_.columns[column].align == Align::left ? 'l' : 'r';
    text_ += fmt::format("\\smallskip\n\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n", shape);
    write_line(block, 'b', [](const Column& column) { return column.heading; });
    text_ += "\\midrule\n";
    lines_ += 2 + heading_lines(layout_, block);
  }

  void close_tabular() { text_ += "\\bottomrule\n\\end{tabular}\\par\n"; }

  /// A text that is wider than the block may take the whole width of the column.
  void write_group(const Block& block, const std::string& group, bool first) {
    const double own = std::reduce(block.points.begin(), block.points.end()) +
                       column_gap_points * (static_cast<double>(block.points.size()) - 1);
    const double points = lines_of(group, own) > 1 ? points_ : own;
    text_ +=
        fmt::format("{}\\multicolumn{{{}}}{{@{{}}l@{{}}}}{{{}}} \\\\\n", first ? "" : "\\addlinespace[2pt]\n",
                    block.columns.size(), latex_cell(group, points, Align::left, 't'));
  }

  void write_block(std::size_t index) {
    const Block& block = arrangement_.blocks[index];
    const std::vector<SetRow> rows = rows_of(layout_, arrangement_, index);
    const std::size_t key_lines = lines_of(layout_.key, points_);
    // Every part needs the key to its marks.
    const auto continue_in_next_float = [&] {
      write_note(layout_.key);
      next_float();
    };
    constexpr std::size_t least_lines_worth_starting = 10;
    if (index > 0 && lines_ + key_lines + least_lines_worth_starting > lines_in_a_float)
      continue_in_next_float();
    open_tabular(block);
    const SetRow* above = nullptr;
    std::size_t groups = 0;
    for (const SetRow& row : rows) {
      const std::size_t group_lines = lines_of(row.group, points_);
      if (above != nullptr && lines_ + group_lines + row.lines + key_lines > lines_in_a_float) {
        close_tabular();
        continue_in_next_float();
        open_tabular(block);
        above = nullptr;
      }
      if (arrangement_.grouped > 0 && (above == nullptr || above->group != row.group)) {
        write_group(block, row.group, above == nullptr);
        lines_ += group_lines + (++groups % 4 == 0 ? 1 : 0);  // The gaps above four groups make a line.
      }
      write_line(block, 't', [&](const Column& column) { return column.cells[row.row]; });
      lines_ += row.lines;
      above = &row;
    }
    close_tabular();
  }

  const Table& table_;
  Layout layout_;
  double points_;
  Arrangement arrangement_;
  std::string text_{latex_opening};
  int floats_ = 0;
  std::size_t lines_ = 0;  ///< The open float has this many.
};

}  // namespace

std::string to_latex(const Table& table, double points) { return FloatWriter(table, points).write(); }

}  // namespace esidh::render
