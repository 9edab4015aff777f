#pragma once

#include <optional>

#include "bench/results/results.hpp"
#include "render/report/choices.hpp"
#include "render/report/section.hpp"
#include "support/long_json.hpp"

namespace esidh::render {

// What each figure shows; plots.py decides how it looks. There is no figure without the data for it.

/// One bar for each row of a run's table of phases, which has the job's parts and then the total.
Figure phases_figure(const Table& table, const bench::JobDescription& job, SeriesChoice& choice);

/// The table's pairings.
std::optional<Figure> published_figure(const Table& table, SeriesChoice& choice);

/// The timeline of a Chrome trace's schedules that have the most cores, and their strategies. Throws Error.
Section trace_section(const support::LongJson& trace);

/// A multiplication or an evaluation of a strategy, with the point that it makes.
struct TreeEdge {
  static constexpr int limit = 100'000;  ///< No chain has as many steps.

  bool multiplies = false;
  int prime = 0;
  int curve = 0;
  int depth = 0;
  int core = 0;
};

struct DrawnTree {
  std::string title;
  int cores = 1;
  std::vector<TreeEdge> edges{};
};

/// The triangles of the literature, coloured by core. Of many trees, it shows those with the most cores.
std::optional<Figure> strategy_figure(std::vector<DrawnTree> trees);

/// Plans the largest built-in set among the chosen series, on the most cores that were measured, under each
/// of its schedules.
std::optional<Figure> planned_timeline_figure(const bench::Results& results, SeriesChoice& choice);

}  // namespace esidh::render
