#include "render/tables/typesetting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "render/tables/escapes.hpp"

namespace esidh::render {
namespace {

/// latex_text() lets a longer word break anywhere.
constexpr std::size_t longest_unbroken_word = 30;
/// What a further block costs a reader, besides its own lines.
constexpr std::size_t lines_for_a_block = 6;

double points_of_byte(char c) {
  const auto among = [&](std::string_view set) { return set.find(c) != std::string_view::npos; };
  const auto byte = static_cast<unsigned char>(c);
  // A character of three bytes or four may become its number, such as [U+4E2D]; 0xe2 starts the punctuation.
  if (byte >= 0x80) return byte < 0xc0 ? 0 : byte == 0xe2 ? 5 : byte < 0xc6 ? 6.8 : 38;
  if (among("il.,:;'![]")) return 2.4;
  if (among(" -fj")) return 2.9;
  if (among("()rstI")) return 3.4;
  if (among("cez")) return 3.8;
  if (among("0123456789ago*/^?J")) return 4.3;
  if (among("mMW%#&@")) return among("m%#") ? 7.1 : 8.8;
  if (c >= 'a' && c <= 'z') return c == 'w' ? 6.2 : 4.8;
  return 6.7;
}

double widest_word(std::string_view text) {
  double widest = 0;
  for (const std::string& word : words_of(text))
    widest = std::max(widest, points_of(word.substr(0, longest_unbroken_word)));
  return widest;
}

/// The widths at which a column looks different.
struct Needs {
  double words = 0;  ///< No word sticks out.
  double cells = 0;  ///< No cell is broken.
  double whole = 0;  ///< Nor is the heading.
};

Needs needs_of(const Column& column) {
  Needs needs{widest_word(column.heading)};
  for (const std::string& cell : column.cells) {
    needs.words = std::max(needs.words, widest_word(cell));
    needs.cells = std::max(needs.cells, points_of(cell));
  }
  needs.cells = std::max(needs.cells, needs.words);
  needs.whole = std::max(needs.cells, points_of(column.heading));
  return needs;
}

double spare_points(const Block& block, double points) {
  return points - std::reduce(block.points.begin(), block.points.end()) -
         column_gap_points * (static_cast<double>(block.points.size()) - 1);
}

/// Spare width goes first to the columns that it unbreaks most cheaply, and what is left to the next in line.
void widen(Block& block, const std::vector<Needs>& needs, double points) {
  for (const auto level : {&Needs::cells, &Needs::whole}) {
    const auto lack = [&](std::size_t i) {
      return std::max(needs[block.columns[i]].*level - block.points[i], 0.0);
    };
    std::vector<std::size_t> order(block.columns.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, lack);
    for (const std::size_t i : order)
      block.points[i] += std::clamp(spare_points(block, points), 0.0, lack(i));
  }
}

/// Fills blocks with at most `most` columns of figures, each as wide as `least` says. Fails if a block
/// cannot hold even one.
std::optional<Arrangement> try_arrangement(const Layout& layout, const std::vector<Needs>& needs,
                                           std::size_t grouped, double Needs::* least, std::size_t most,
                                           double points) {
  Arrangement arrangement{grouped, {}};
  for (std::size_t next = layout.labels; next < layout.columns.size();) {
    Block& block = arrangement.blocks.emplace_back();
    const auto add = [&](std::size_t column) {
      block.columns.push_back(column);
      block.points.push_back(std::min(needs[column].*least, points));
    };
    for (std::size_t label = grouped; label < layout.labels; ++label) add(label);
    add(next++);
    if (spare_points(block, points) < 0) return std::nullopt;
    for (std::size_t count = 1; count < most && next < layout.columns.size() &&
                                spare_points(block, points) >= needs[next].*least + column_gap_points;
         ++count)
      add(next++);
    widen(block, needs, points);
  }
  return arrangement;
}

std::size_t height_of(const Layout& layout, const Arrangement& arrangement, double points) {
  std::size_t lines = 0;
  for (std::size_t block = 0; block < arrangement.blocks.size(); ++block) {
    lines += lines_for_a_block + heading_lines(layout, arrangement.blocks[block]);
    std::string group;
    for (const SetRow& row : rows_of(layout, arrangement, block)) {
      // A line of labels parts the rows, and so counts double.
      lines += row.lines + (row.group == group ? 0 : 2 * lines_of(row.group, points));
      group = row.group;
    }
  }
  // Reading one row across several blocks is harder than its lines suggest.
  return lines + lines * (arrangement.blocks.size() - 1) / 4;
}

}  // namespace

double points_of(std::string_view text) {
  double sum = 0;
  for (const char c : printable(text)) sum += points_of_byte(c);
  return sum;
}

std::size_t lines_of(std::string_view text, double points) {
  if (points_of(text) <= points) return 1;
  std::size_t lines = 0;
  double used = HUGE_VAL;
  for (const std::string& word : words_of(text)) {
    used += points_of(" " + word);
    if (used <= points) continue;
    used = points_of(word);
    lines += static_cast<std::size_t>(std::ceil(used / std::max(points, 1.0)));
  }
  return std::max<std::size_t>(lines, 1);
}

std::size_t heading_lines(const Layout& layout, const Block& block) {
  std::size_t lines = 1;
  for (std::size_t i = 0; i < block.columns.size(); ++i)
    lines = std::max(lines, lines_of(layout.columns[block.columns[i]].heading, block.points[i]));
  return lines;
}

std::vector<SetRow> rows_of(const Layout& layout, const Arrangement& arrangement, std::size_t block) {
  const auto& [columns, points] = arrangement.blocks[block];
  std::vector<SetRow> rows;
  for (std::size_t row = 0; row < layout.columns[0].cells.size(); ++row) {
    SetRow set{row, "", 1};
    bool blank = true;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::string& cell = layout.columns[columns[i]].cells[row];
      set.lines = std::max(set.lines, lines_of(cell, points[i]));
      blank &= columns[i] < layout.labels || cell.empty();
    }
    for (std::size_t label = 0; label < arrangement.grouped; ++label) {
      const auto& [heading, align, cells] = layout.columns[label];
      if (cells[row].empty()) continue;
      // Away from its heading, a bare number would mean nothing.
      const bool is_number = cells[row].find_first_not_of("0123456789.") == std::string::npos;
      set.group += (set.group.empty() ? "" : ", ") + (is_number ? heading + ' ' : "") + cells[row];
    }
    if (block == 0 || !blank) rows.push_back(std::move(set));
  }
  return rows;
}

Arrangement arrange(const Layout& layout, double points) {
  std::vector<Needs> needs(layout.columns.size());
  std::ranges::transform(layout.columns, needs.begin(), needs_of);
  Arrangement best;
  std::size_t fewest_lines = 0;
  // Past a handful of labels, only putting all of them on their own line is worth a try.
  constexpr std::size_t most_tries = 8;
  for (std::size_t tried = 0; tried <= std::min(layout.labels, most_tries); ++tried) {
    const std::size_t grouped = tried == most_tries ? layout.labels : tried;
    for (const auto least : {&Needs::cells, &Needs::words}) {
      const auto greedy = try_arrangement(layout, needs, grouped, least, layout.columns.size(), points);
      if (!greedy) continue;
      // The same number of blocks looks better with the columns shared out evenly.
      const std::size_t share = (layout.columns.size() - layout.labels - 1) / greedy->blocks.size() + 1;
      for (const Arrangement& candidate :
           {try_arrangement(layout, needs, grouped, least, share, points).value_or(*greedy), *greedy}) {
        const std::size_t lines = height_of(layout, candidate, points);
        if (!best.blocks.empty() && lines >= fewest_lines) continue;
        best = candidate;
        fewest_lines = lines;
      }
    }
  }
  return best;
}

}  // namespace esidh::render
