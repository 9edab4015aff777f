#pragma once

#include "bench/results/job.hpp"
#include "bench/results/statistics.hpp"
#include "protocol/chain_shape.hpp"
#include "render/tables/table.hpp"

namespace esidh::render {

/// A measured figure with its interval.
inline Cell measured_cell(const bench::Estimate& estimate, int decimals = 2) {
  Cell cell(estimate.value, decimals, Source::measured);
  if (estimate.interval) cell.interval = {estimate.interval->low, estimate.interval->high};
  return cell;
}

/// Such as "degree 2^248", or in dimension two "degree (2^246, 2^246)".
inline std::string degree_text(const std::string& degree, protocol::ChainShape shape) {
  if (shape.dimension != 2) return "degree " + expression(degree);
  return "degree (" + expression(degree) + ", " + expression(degree) +
         (shape.extra_torsion ? ")" : ") without extra torsion");
}

/// Single operations are shown in nanoseconds, and everything else in milliseconds.
inline TimeUnit unit_of(bench::Job job) {
  return job == bench::Job::operation ? in_nanoseconds : in_milliseconds;
}

}  // namespace esidh::render
