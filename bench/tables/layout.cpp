#include "bench/tables/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace esidh::bench {
namespace {

/// The sources under each heading, but for simulation, which every figure shows itself.
using Sources = std::map<std::string, std::set<Source>>;

bool is_empty(const Cell& cell) { return !has_figure(cell) && cell.text.empty(); }
bool is_unmarked(Source source) { return source != Source::none && source != Source::simulated; }

std::string cell_text(const Cell& cell, bool lettered) {
  if (is_empty(cell)) return "";
  const auto number = [&](double value) { return fmt::format("{:.{}f}", value, cell.decimals); };
  std::string text = cell.source == Source::simulated ? "~" : "";
  text += cell.value && has_figure(cell) ? number(*cell.value) : cell.text;
  if (cell.interval) {
    const auto [low, high] = *cell.interval;
    text += fmt::format(" ({}{}{})", number(low), low < 0 ? " to " : "-", number(high));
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

Cell milliseconds(double nanoseconds, Source source) {
  const double value = nanoseconds / 1e6;
  return {value, value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0, source};
}

Layout lay_out(const Table& table) {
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
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    Column& column = layout.columns.emplace_back(Column{table.headings[i]});
    bool figures = false;
    bool ragged = false;
    for (const auto& row : table.rows) {
      const Cell& cell = cell_at(row, i);
      column.cells.push_back(cell_text(cell, sources[column.heading].size() > 1));
      figures |= has_figure(cell);
      ragged |= cell.interval.has_value();
    }
    if (figures && !ragged) column.align = Align::right;
  }

  std::string key;
  for (const Source source : {Source::measured, Source::counted, Source::published}) {
    key += key_to(source, table, sources);
  }
  if (simulated) key += "A figure with ~ is simulated, in any column. ";
  if (intervals) key += "In round brackets: 95% confidence interval. ";
  if (!key.empty()) layout.notes.push_back(key.substr(0, key.size() - 1));
  layout.notes.insert(layout.notes.end(), table.notes.begin(), table.notes.end());
  return layout;
}

}  // namespace esidh::bench
