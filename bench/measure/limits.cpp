#include "bench/measure/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/results/warnings.hpp"

namespace esidh::bench {
namespace {

/// A shorter run may look precise only because the machine kept one state throughout.
constexpr Seconds least_time_for_precision{4};
/// Each look is a chance to stop on a lucky interval, so they are few.
constexpr double growth_between_looks = 1.2;

}  // namespace

Seconds Limits::shortest_round() const {
  return request_.budget.value_or(request_.precision > 0 ? least_time_for_precision : Seconds(0)) /
         Request::max_rounds;
}

bool Limits::allow_another(int rounds, Seconds elapsed, const std::function<Results()>& so_far) {
  if (rounds >= request_.rounds) return false;
  if (rounds == 0) {
    observer_.progress("measuring", 0);
    return true;
  }
  const Seconds one_round = elapsed / rounds;
  if (request_.budget && elapsed + one_round > *request_.budget) return false;
  if (request_.precision > 0 && rounds >= static_cast<int>(enough_rounds) &&
      elapsed >= std::max(next_look_, least_time_for_precision)) {
    const double margin = widest_margin(summarise(so_far()));
    if (margin <= request_.precision) return false;
    next_look_ = growth_between_looks * elapsed;
    time_for_precision_ = std::max(next_look_, time_to_narrow(elapsed, margin, request_.precision));
  }
  const Seconds whole = std::max(elapsed, std::min({one_round * request_.rounds, time_for_precision_,
                                                    request_.budget.value_or(Seconds(HUGE_VAL))}));
  observer_.progress(fmt::format("measuring ({} left)", duration_text((whole - elapsed).count())),
                     elapsed / whole);
  return true;
}

}  // namespace esidh::bench
