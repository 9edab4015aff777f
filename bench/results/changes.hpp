#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/results.hpp"
#include "bench/results/statistics.hpp"

namespace esidh::bench {

/// An interval covers only the noise within each run, so a change must also exceed this factor.
inline constexpr double change_threshold = 1.03;

enum class Verdict : std::uint8_t { faster, slower, same, unknown };

/// Of a ratio of new time over old: slower or faster if its whole interval lies beyond the threshold, and
/// unknown if it has none.
Verdict verdict_on(const Ratio& ratio);

/// Of one phase, or of the total.
struct Change {
  double old_ns = 0;  ///< The tenth percentile.
  double new_ns = 0;
  Ratio ratio;                   ///< New over old.
  std::optional<Ratio> vs_peer;  ///< That ratio over the peer's own.
};

struct MatchedRow {
  std::size_t old_row = 0;
  std::size_t new_row = 0;
  std::optional<std::size_t> peer_row{};  ///< In the new run.
  std::array<Change, 5> changes{};        ///< The four phases, then the total.
};

/// What became of the measured rows from one run to another. Rows are indices into Results::rows.
struct Changes {
  std::vector<MatchedRow> matched;
  std::vector<std::size_t> only_old;
  std::vector<std::size_t> only_new;
  std::vector<std::string> warnings;  ///< Each says how the machines or the builds differ.
};

Changes changes_between(const Results& before, const Results& after);

/// Each row's total, and the phases that changed, for a terminal.
std::string to_text(const Changes& changes, const Results& before, const Results& after);
/// Everything, as one JSON object.
std::string to_json(const Changes& changes, const Results& before, const Results& after);

}  // namespace esidh::bench
