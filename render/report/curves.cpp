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

void fill_with(Table& table, const Curves& curves) {
  std::set<std::pair<int, bool>> columns;  // The cores, and whether they are equal ones.
  for (const Curve& curve : curves.all) {
    for (const auto& [cores, cell] : curve.by_cores) columns.emplace(cores, false);
    for (const auto& [cores, cell] : curve.on_equal_cores) columns.emplace(cores, true);
  }
  table.headings = curves.label_headings;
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
}

std::vector<std::string> short_names(const std::vector<std::vector<std::string>>& labels) {
  std::vector<std::string> names(labels.size());
  for (std::size_t column = 0; !labels.empty() && column < labels[0].size(); ++column) {
    std::set<std::string> values;
    for (const auto& each : labels) values.insert(each[column]);
    values.erase("");
    for (std::size_t i = 0; (column == 0 || values.size() > 1) && i < labels.size(); ++i)
      names[i] += names[i].empty() || labels[i][column].empty() ? printable(labels[i][column])
                                                                : ' ' + printable(labels[i][column]);
  }
  return names;
}

Figure cores_figure(const std::string& name, const std::string& title, const Curves& curves, bool ideal) {
  std::vector<std::vector<std::string>> labels(curves.all.size());
  std::ranges::transform(curves.all, labels.begin(), &Curve::labels);
  const std::vector<std::string> names = short_names(labels);
  std::vector<std::string> axes;
  nlohmann::json panels = nlohmann::json::array();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Curve& curve = curves.all[i];
    if (curve.by_cores.empty()) continue;
    const std::size_t panel = std::ranges::find(axes, curve.panel) - axes.begin();
    if (panel == axes.size()) panels.push_back({{"axis", printable(axes.emplace_back(curve.panel))}});
    panels[panel]["curves"].push_back({{"name", names[i]},
                                       {"measured", points_from(curve.by_cores, Source::measured)},
                                       {"simulated", points_from(curve.by_cores, Source::simulated)},
                                       {"equal", points_from(curve.on_equal_cores, Source::measured)}});
  }
  return {name, title, "Each point is a cell of the table, and a bar its 95% interval.",
          nlohmann::json{{"kind", "cores"}, {"ideal", ideal}, {"panels", panels}}.dump()};
}

}  // namespace esidh::render
