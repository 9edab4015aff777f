#include "render/report/figures.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "render/report/curves.hpp"
#include "render/tables/escapes.hpp"
#include "render/tables/layout.hpp"

namespace esidh::render {
namespace {

using Json = nlohmann::json;

/// More would not be legible.
constexpr std::size_t most_pairings = 150;

}  // namespace

Figure phases_figure(const Table& table, const bench::JobDescription& job, SeriesChoice& choice) {
  const std::vector<std::string> names = short_names(table, choice);
  Json drawing{{"kind", "phases"}};
  for (const bench::JobPart& part : job.parts.subspan(job.first_in_total))
    drawing["parts"].push_back(part.heading);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto times = std::span(table.rows[i]).subspan(table.labels);
    const Cell& total = times[job.parts.size()];
    Json bar{{"label", names[i]}, {"total", fmt::format("{:.{}f}", total.value.value_or(0), total.decimals)}};
    for (std::size_t part = job.first_in_total; part < job.parts.size(); ++part)
      bar["ms"].push_back(times[part].value.value_or(0));
    drawing["bars"].push_back(std::move(bar));
  }
  return {"phases", table.title, "The measured time of each phase, and their sum.", drawing.dump()};
}

std::optional<Figure> published_figure(const Table& table, SeriesChoice& choice) {
  if (table.pairings.empty()) return std::nullopt;
  Json pairs = Json::array();
  for (const auto& [label, published, ours] : table.pairings) {
    if (pairs.size() == most_pairings) break;
    Json pair = {{"label", figure_text(choice.renamed(label))},
                 {"published", published},
                 {"source", to_string(ours.source)}};
    if (ours.value) pair["ours"] = *ours.value;
    if (ours.interval) pair["interval"] = *ours.interval;
    pairs.push_back(std::move(pair));
  }
  std::string caption = "Each of our figures beside the published one. A bar is a 95% confidence interval.";
  if (pairs.size() < table.pairings.size()) {
    caption += fmt::format(" These are the first {} of {}.", pairs.size(), table.pairings.size());
  }
  return Figure{table.id + "-published", table.title, caption,
                Json{{"kind", "published"}, {"pairs", pairs}}.dump()};
}

}  // namespace esidh::render
