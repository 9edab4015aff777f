#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/results.hpp"
#include "bench/results/statistics.hpp"

namespace esidh::bench {

/// A change must exceed this factor, and the same must stay within it.
inline constexpr double change_threshold = 1.03;

enum class Trend : std::uint8_t { faster, slower, same, unknown };

/// The change in one part of a job, or in its total.
struct Change {
  double old_ns = 0;  ///< The median.
  double new_ns = 0;
  Estimate ratio;                     ///< New over old.
  std::optional<Estimate> vs_peer{};  ///< The same for its time over the peer's, paired within each run.
};

struct MatchedRow {
  std::size_t old_row = 0;
  std::size_t new_row = 0;
  std::optional<std::size_t> peer_row{};  ///< It is a row of the new run.
  std::vector<Change> changes{};          ///< The parts, then the total.
};

/// What became of the measured rows from one run to another. Rows are indices into Results::rows.
struct Changes {
  std::vector<MatchedRow> matched;
  std::vector<std::size_t> only_old;
  std::vector<std::size_t> only_new;
  std::vector<std::string> warnings;  ///< Each says how the machines or the builds differ.
  /// Whether a run has too few rounds, or shared its CPUs with other work. No interval allows for that.
  bool is_in_doubt = false;

  /// The verdict on a ratio of new time over old. It is slower or faster if its whole interval lies beyond
  /// the threshold, and the same if it lies wholly within. Otherwise, or if a run is in doubt, it is unknown.
  [[nodiscard]] Trend trend_of(const Estimate& ratio) const;
};

Changes changes_between(const Results& before, const Results& after);

}  // namespace esidh::bench
