#pragma once

#include <string_view>

#include "bench/results/results.hpp"
#include "esidh/options.hpp"
#include "render/tables/table.hpp"
#include "reproduce/verdict.hpp"

// Reading the times of a run, for the papers' tables.

namespace esidh::reproduce {

/// After the four phases.
inline constexpr int whole_exchange = 4;
/// Such as "Alice's agreement", or "Total".
const char* phase_title(int phase);
/// Such as "agree A", or "total".
const char* phase_heading(int phase);

/// One part of one row of a run. A part that the job does not have stands for its total.
struct Reading {
  const bench::Results* run;
  const bench::Row* row;
  int part = whole_exchange;

  [[nodiscard]] Reading in(int other_part) const { return {run, row, other_part}; }
  [[nodiscard]] bench::Samples samples() const { return row->samples_of(part); }
  [[nodiscard]] double median_ms() const { return bench::median(samples()) / 1e6; }
};

/// The total of a row of exchanges, which must be there. "auto" finds the variant that the library chose.
Reading exchange_in(const bench::Results& run, std::string_view set, std::string_view variant,
                    Schedule schedule, int cores, Model model = Model::montgomery);
/// A single operation, which must be there.
Reading operation_in(const bench::Results& run, std::string_view set, std::string_view operation,
                     Model model = Model::montgomery, int cores = 1);
/// The total of a peer's row, if the run has one for this set and these cores.
std::optional<Reading> peer_in(const bench::Results& run, std::string_view set, int cores);

/// The time of `top` over that of `bottom`, in one run. A team counts in its clean rounds, since a paper's
/// machine had equal cores.
Evidence time_ratio(Reading top, Reading bottom);
/// What was measured, or else what was simulated, or else an empty cell.
render::Cell cell_of(const Evidence& evidence, int decimals = 2);
/// The median of a measured row, in its job's unit.
render::Cell time_cell(Reading reading);

}  // namespace esidh::reproduce
