#pragma once

#include "bench/results/job.hpp"
#include "bench/results/statistics.hpp"
#include "render/tables/table.hpp"

namespace esidh::render {

/// A measured figure with its interval.
inline Cell measured_cell(const bench::Estimate& estimate, int decimals = 2) {
  Cell cell(estimate.value, decimals, Source::measured);
  if (estimate.interval) cell.interval = {estimate.interval->low, estimate.interval->high};
  return cell;
}

/// Single operations are shown in nanoseconds, and everything else in milliseconds.
inline TimeUnit unit_of(bench::Job job) {
  return job == bench::Job::operation ? in_nanoseconds : in_milliseconds;
}

}  // namespace esidh::render
