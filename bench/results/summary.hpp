#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bench/results/results.hpp"
#include "bench/results/statistics.hpp"

namespace esidh::bench {

struct Timing {
  double p10_ns = 0;
  double median_ns = 0;
};

/// The time of another row's full exchange over this row's: above 1, this row is the faster.
struct Comparison {
  std::size_t row = 0;  ///< The other one, as an index into Results::rows.
  Ratio ratio;
};

struct Summary {
  PerPhase<Timing> phases{};
  Timing total;  ///< Of the rounds' totals, so not the sum of the phases' figures.
  std::optional<Comparison> speedup;
  std::vector<Comparison> peers;

  [[nodiscard]] double exchanges_per_second() const { return 1e9 / total.p10_ns; }
};

/// The row that speed-ups are relative to: the first measured one-core row of the contestant's own set,
/// or, for an eSIDH set, of the SIDH set nearest in size if the run has one.
std::optional<std::size_t> baseline_of(const Results& results, const Contestant& contestant);

/// The simulated time of the row's baseline over its own.
std::optional<double> predicted_speedup(const Results& results, const Row& row);

/// One for each row; nothing for a row that was not measured.
std::vector<std::optional<Summary>> summarise(const Results& results);

/// Of the column for a row's peer with this index.
std::string peer_heading(std::size_t index);
/// One sentence for each row that ratios are relative to, naming the sets that refer to it.
std::vector<std::string> ratio_notes(const Results& results,
                                     const std::vector<std::optional<Summary>>& summaries);

}  // namespace esidh::bench
