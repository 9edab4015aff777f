#include "render/tables/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "bench/results/warnings.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

/// The sources under each heading, but for simulation, which every figure shows itself. The headings of a
/// titled group count without its title.
using Sources = std::map<std::string, std::set<Source>>;

/// The "2 cores" of "2 cores, ours", if a neighbouring heading has it too.
std::string shared_title(const std::vector<std::string>& headings, std::size_t i) {
  const std::size_t comma = headings[i].find(", ");
  const auto shares = [&](std::size_t other) {
    return other < headings.size() && headings[other].starts_with(headings[i].substr(0, comma + 2));
  };
  return comma != std::string::npos && (shares(i - 1) || shares(i + 1)) ? headings[i].substr(0, comma) : "";
}

bool is_empty(const Cell& cell) { return !has_figure(cell) && cell.text.empty(); }
bool is_unmarked(Source source) { return source != Source::none && source != Source::simulated; }

std::string cell_text(const Cell& cell, bool lettered, std::string_view dash) {
  if (is_empty(cell)) return "";
  const auto number = [&](double value) { return fmt::format("{:.{}f}", value, cell.decimals); };
  std::string text = cell.value && has_figure(cell) ? number(*cell.value) : cell.text;
  if (cell.source == Source::simulated) text += '*';
  if (cell.interval) {
    const auto [low, high] = *cell.interval;
    text += fmt::format(" ({}{}{})", number(low), low < 0 ? " to " : dash, number(high));
  }
  if (lettered && is_unmarked(cell.source)) text += fmt::format(" [{}]", to_string(cell.source)[0]);
  return text;
}

/// Such as "Measured: ours; ratio. Published: paper. ", or nothing.
std::string key_to_sources(const Sources& sources, bool simulated) {
  std::map<Source, std::set<std::string>> places;
  for (const auto& [heading, found] : sources) {
    for (const Source source : found)
      places[source].insert(found.size() == 1 ? heading
                                              : fmt::format("figures with [{}]", to_string(source)[0]));
  }
  std::string key;
  for (const auto& [source, where] : places) {
    const std::string_view name = to_string(source);
    key += places.size() == 1
               ? fmt::format("Figures are {}{}. ", name, simulated ? " unless marked" : "")
               : fmt::format("{:c}{}: {}. ", name[0] - 'a' + 'A', name.substr(1), fmt::join(where, "; "));
  }
  return simulated ? key + "A * marks a simulated figure. " : key;
}

/// Moves each label after the first into the caption, if every row that has it has the same.
void fold_constant_labels(Layout& layout) {
  std::vector<std::string> constants;
  for (std::size_t i = layout.labels; i-- > 1;) {
    const Column& column = layout.columns[i];
    std::set<std::string> values(column.cells.begin(), column.cells.end());
    values.erase("");
    if (values.size() > 1) continue;
    for (const std::string& value : values) {
      const bool counts = column.heading == "cores";
      constants.insert(constants.begin(),
                       counts ? value + (value == "1" ? " core" : " cores") : column.heading + ' ' + value);
    }
    layout.columns.erase(layout.columns.begin() + static_cast<std::ptrdiff_t>(i));
    --layout.labels;
  }
  if (!constants.empty()) layout.caption += fmt::format(" ({})", fmt::join(constants, ", "));
}

/// Columns belong together if their headings start alike, and ours belong with the published one before them.
void group_columns(Layout& layout) {
  constexpr std::size_t largest_group = 4;
  const std::vector<LaidColumn>& columns = layout.columns;
  const auto first_word = [](const Column& column) {
    return column.heading.substr(0, column.heading.find(' '));
  };
  const auto belongs = [&](const LaidColumn& column, const LaidColumn& leader) {
    if (!column.title.empty() || !leader.title.empty()) return column.title == leader.title;
    return first_word(column) == first_word(leader) ||
           (leader.source == Source::published && column.source == Source::measured);
  };
  for (std::size_t i = layout.labels; i < columns.size(); ++i) {
    const std::size_t first = layout.groups.empty() ? i : layout.groups.back().first;
    if (i == first || i - first == largest_group || !belongs(columns[i], columns[first]))
      layout.groups.push_back({i, i});
    ++layout.groups.back().end;
  }
}

}  // namespace

std::size_t count_labels(const Table& table) {
  const auto holds_figures = [&](std::size_t i) {
    return std::ranges::any_of(table.rows, [&](const auto& row) { return has_figure(cell_at(row, i)); });
  };
  std::size_t words = 0;
  while (words < table.headings.size() && !holds_figures(words)) ++words;
  return std::min(table.labels > 0                 ? table.labels
                  : words == table.headings.size() ? 1
                                                   : words,
                  table.headings.size() - 1);
}

std::string_view to_string(Source source) {
  constexpr std::array<std::string_view, 5> names = {"", "measured", "simulated", "published", "counted"};
  return names.at(static_cast<std::size_t>(source));
}

const Cell& cell_at(const std::vector<Cell>& row, std::size_t column) {
  static const Cell empty;
  return column < row.size() ? row[column] : empty;
}

bool has_figure(const Cell& cell) { return cell.value && std::isfinite(*cell.value); }

Layout lay_out(const Table& table, std::string_view dash) {
  Layout layout{.caption = table.title, .labels = count_labels(table)};
  Sources sources;
  bool simulated = false;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    LaidColumn& column = layout.columns.emplace_back();
    column.heading = table.headings[i];
    if (i >= layout.labels) column.title = shared_title(table.headings, i);
    bool figures = false;
    for (const auto& row : table.rows) {
      const Cell& cell = cell_at(row, i);
      if (is_empty(cell)) continue;
      if (is_unmarked(cell.source)) sources[column.own_heading()].insert(column.source = cell.source);
      simulated |= cell.source == Source::simulated;
      figures |= has_figure(cell);
      column.has_intervals |= cell.interval.has_value();
    }
    if (figures && !column.has_intervals) column.align = Align::right;
  }
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    const bool lettered = sources[layout.columns[i].own_heading()].size() > 1;
    for (const auto& row : table.rows)
      layout.columns[i].cells.push_back(cell_text(cell_at(row, i), lettered, dash));
  }
  if (table.labels > 0) fold_constant_labels(layout);
  group_columns(layout);

  const bool intervals = std::ranges::any_of(layout.columns, &LaidColumn::has_intervals);
  layout.key = support::trimmed(
      fmt::format("{}{}{}{}", key_to_sources(sources, simulated), intervals ? "Brackets: 95% interval. " : "",
                  table.caveat.empty() ? "" : table.caveat + ' ', bench::mark_for(table.warnings)));
  return layout;
}

}  // namespace esidh::render
