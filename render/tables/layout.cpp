#include "render/tables/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace esidh::render {
namespace {

/// The sources under each heading, but for simulation, which every figure shows itself.
using Sources = std::map<std::string, std::set<Source>>;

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

/// Such as "Measured: ours, ratio. ", or nothing.
std::string key_to(Source source, const Table& table, const Sources& sources) {
  std::vector<std::string> places;
  bool lettered = false;
  for (const std::string& heading : table.headings) {
    const auto found = sources.find(heading);
    if (found == sources.end() || !found->second.contains(source)) continue;
    if (found->second.size() > 1) {
      lettered = true;
    } else if (std::find(places.begin(), places.end(), heading) == places.end()) {
      places.push_back(heading);
    }
  }
  std::string name(to_string(source));
  if (lettered) places.push_back(fmt::format("figures with [{}]", name[0]));
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return places.empty() ? "" : fmt::format("{}: {}. ", name, fmt::join(places, "; "));
}

std::string key_to_sources(const Table& table, const Sources& sources, bool simulated) {
  std::set<Source> all;
  for (const auto& [heading, found] : sources) all.insert(found.begin(), found.end());
  std::string key;
  if (all.size() == 1) {
    key = fmt::format("Figures are {}{}. ", to_string(*all.begin()), simulated ? " unless marked" : "");
  } else {
    for (const Source source : {Source::measured, Source::counted, Source::published})
      key += key_to(source, table, sources);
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
    if (!values.empty()) constants.insert(constants.begin(), column.heading + ' ' + *values.begin());
    layout.columns.erase(layout.columns.begin() + static_cast<std::ptrdiff_t>(i));
    --layout.labels;
  }
  if (!constants.empty()) layout.caption += fmt::format(" ({})", fmt::join(constants, ", "));
}

}  // namespace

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
  Sources sources;
  bool simulated = false;
  bool intervals = false;
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < table.headings.size(); ++i) {
      const Cell& cell = cell_at(row, i);
      if (is_empty(cell)) continue;
      if (is_unmarked(cell.source)) sources[table.headings[i]].insert(cell.source);
      simulated |= cell.source == Source::simulated;
      intervals |= cell.interval.has_value();
    }
  }

  Layout layout;
  layout.caption = table.title;
  std::optional<std::size_t> first_figure;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    Column& column = layout.columns.emplace_back(Column{table.headings[i]});
    bool figures = false;
    bool ragged = false;
    for (const auto& row : table.rows) {
      const Cell& cell = cell_at(row, i);
      column.cells.push_back(cell_text(cell, sources[column.heading].size() > 1, dash));
      figures |= has_figure(cell);
      ragged |= cell.interval.has_value();
    }
    if (figures && !ragged) column.align = Align::right;
    if (figures && !first_figure) first_figure = i;
  }
  layout.labels =
      std::min(table.labels > 0 ? table.labels : first_figure.value_or(1), table.headings.size() - 1);
  if (table.labels > 0) fold_constant_labels(layout);

  layout.key = key_to_sources(table, sources, simulated);
  if (intervals) layout.key += "In round brackets: 95% interval. ";
  if (!layout.key.empty()) {
    layout.key.pop_back();
    layout.notes.push_back(layout.key);
  }
  layout.notes.insert(layout.notes.end(), table.notes.begin(), table.notes.end());
  return layout;
}

}  // namespace esidh::render
