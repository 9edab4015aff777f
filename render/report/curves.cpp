#include "render/report/curves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/results/results.hpp"
#include "render/tables/escapes.hpp"

namespace esidh::render {
namespace {

/// Each point is the cores, the value and the ends of its interval.
nlohmann::json points_from(const std::map<int, Cell>& cells, Source source) {
  nlohmann::json points = nlohmann::json::array();
  for (const auto& [cores, cell] : cells) {
    if (!cell.value || cell.source != source) continue;
    const auto [low, high] = cell.interval.value_or(std::pair{*cell.value, *cell.value});
    points.push_back({cores, *cell.value, low, high});
  }
  return points;
}

}  // namespace

Curve& Curves::with(const std::vector<std::string>& labels) {
  const auto found = std::ranges::find(all, labels, &Curve::labels);
  return found == all.end() ? all.emplace_back(Curve{labels}) : *found;
}

Table table_of(const Curves& curves, std::string id, std::string title) {
  std::set<std::pair<int, bool>> columns;  // The cores, and whether they are equal ones.
  for (const Curve& curve : curves.all) {
    for (const auto& [cores, cell] : curve.by_cores) columns.emplace(cores, false);
    for (const auto& [cores, cell] : curve.on_equal_cores) columns.emplace(cores, true);
  }
  Table table{std::move(id), std::move(title), curves.label_headings};
  table.labels = table.headings.size();
  if (!curves.time_heading.empty()) table.headings.push_back(curves.time_heading);
  for (const auto& [cores, equal] : columns)
    table.headings.push_back(equal ? fmt::format("{} equal cores", cores) : bench::cores_text(cores));
  for (const Curve& curve : curves.all) {
    std::vector<Cell>& cells = table.rows.emplace_back(curve.labels.begin(), curve.labels.end());
    if (!curves.time_heading.empty()) cells.push_back(curve.time);
    for (const auto& [cores, equal] : columns) {
      const std::map<int, Cell>& of_kind = equal ? curve.on_equal_cores : curve.by_cores;
      cells.push_back(of_kind.contains(cores) ? of_kind.at(cores) : Cell());
    }
  }
  return table;
}

std::vector<std::string> short_names(Table table, SeriesChoice& choice) {
  choice.rename(table);
  std::vector<std::string> names(table.rows.size());
  for (std::size_t column = 0; column < table.labels; ++column) {
    std::vector<std::string> labels;
    for (const std::vector<Cell>& row : table.rows) {
      const Cell& cell = row[column];
      labels.push_back(cell.value ? "on " + bench::cores_text(static_cast<int>(*cell.value))
                                  : figure_text(cell.text));
    }
    std::set<std::string> values(labels.begin(), labels.end());
    values.erase("");
    // The set always stays, but a chain's prime is too long to be repeated.
    if (values.size() < 2 && (column > 0 || (table.headings[0] == "prime" && names.size() > 1))) continue;
    for (std::size_t i = 0; i < names.size(); ++i)
      names[i] += (names[i].empty() || labels[i].empty() ? "" : " ") + labels[i];
  }
  std::ranges::replace(names, "", "ours");
  return names;
}

Figure cores_figure(const std::string& name, const std::string& title, const Curves& curves, bool ideal,
                    SeriesChoice& choice) {
  const std::vector<std::string> names = short_names(table_of(curves, name, title), choice);
  std::vector<std::string> axes;
  nlohmann::json panels = nlohmann::json::array();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Curve& curve = curves.all[i];
    if (curve.by_cores.empty()) continue;
    const std::size_t panel = std::ranges::find(axes, curve.panel) - axes.begin();
    if (panel == axes.size()) panels.push_back({{"axis", figure_text(axes.emplace_back(curve.panel))}});
    panels[panel]["curves"].push_back({{"name", names[i]},
                                       {"measured", points_from(curve.by_cores, Source::measured)},
                                       {"simulated", points_from(curve.by_cores, Source::simulated)},
                                       {"equal", points_from(curve.on_equal_cores, Source::measured)}});
  }
  return {name, title, "Each point is a cell of the table, and a bar its 95% interval.",
          nlohmann::json{{"kind", "cores"}, {"ideal", ideal}, {"panels", panels}}.dump()};
}

}  // namespace esidh::render
