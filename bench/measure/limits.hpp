#pragma once

#include <cmath>
#include <functional>

#include "bench/measure/request.hpp"
#include "bench/results/results.hpp"

namespace esidh::bench {

/// Decides when a run has had enough rounds, and shows how far it has come.
class Limits {
 public:
  /// Keeps references to both.
  Limits(const Request& request, const Observer& observer) : request_(request), observer_(observer) {}

  /// Whether to start another round. `so_far` is called only when the precision is due to be looked at.
  bool allow_another(int rounds, Seconds elapsed, const std::function<Results()>& so_far);
  /// A round lasts at least this long, so that the most rounds that a run can have fill its time.
  [[nodiscard]] Seconds shortest_round() const;

 private:
  const Request& request_;
  const Observer& observer_;
  Seconds next_look_{0};
  Seconds time_for_precision_{HUGE_VAL};  ///< This is the estimate of the last look.
};

}  // namespace esidh::bench
