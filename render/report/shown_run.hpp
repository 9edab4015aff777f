#pragma once

#include "bench/results/summary.hpp"
#include "render/report/curves.hpp"
#include "render/runs/cells.hpp"

namespace esidh::render {

struct MeasuredRow {
  const bench::Row& row;
  const bench::Summary& summary;
};

/// The rows of a run that a report shows, with what all their tables need.
struct ShownRun {
  ShownRun(const bench::Results& run, SeriesChoice& wishes);
  ShownRun(const ShownRun&) = delete;
  ShownRun& operator=(const ShownRun&) = delete;

  [[nodiscard]] std::vector<std::string> label_headings() const;
  /// Those of its series, and its degrees where the run shows them.
  [[nodiscard]] std::vector<std::string> labels(const bench::Row& row) const;
  /// A row as a sentence names it.
  [[nodiscard]] std::string name(std::size_t row) const;
  /// A table whose rows are named by their labels and one more column.
  [[nodiscard]] Table table(std::string id, std::string title,
                            const std::vector<std::string>& headings) const;
  /// Adds the row's labels and its cores to such a table, and then these cells.
  void add(Table& table, const bench::Row& row, const std::vector<Cell>& cells) const;
  [[nodiscard]] Cell time(double ns, Source source = Source::measured) const {
    return unit_of(results.job()).cell(ns, source);
  }
  /// Measured or simulated, over the row's baseline.
  [[nodiscard]] Cell speedup(std::size_t row) const;

  const bench::Results& results;
  SeriesChoice& choice;
  bench::Summaries summaries;
  bool shows_degrees;
  std::vector<std::size_t> rows;  ///< These are indices into the results.
  std::vector<MeasuredRow> measured;
};

inline Cell count_cell(std::size_t count) {
  return count == 0 ? Cell() : Cell(static_cast<double>(count), 0, Source::none);
}

// Each of these adds its tables and figures. A table may be without rows.

/// Speed-ups over the baselines.
void add_scaling(Section& section, const ShownRun& run);
/// What the controls of teams tell.
void add_teams(Section& section, const ShownRun& run);
void add_peers(Section& section, const ShownRun& run);

}  // namespace esidh::render
