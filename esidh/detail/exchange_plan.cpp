#include "esidh/detail/exchange_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "esidh/detail/errors.hpp"
#include "esidh/detail/variants.hpp"
#include "strategies/simulator.hpp"

namespace esidh::detail {

void require_fit(Variant variant, const Shape& shape) {
  const std::vector<Variant> fitting = variants_for(shape.degrees[1].size());
  if (variant == Variant::automatic || std::count(fitting.begin(), fitting.end(), variant) > 0) return;
  std::vector<std::string_view> names(fitting.size());
  std::transform(fitting.begin(), fitting.end(), names.begin(), [](Variant each) { return to_string(each); });
  fail_input("the variant {} does not fit a prime where Bob's degree is {}; use {}", to_string(variant),
             core::Factored{shape.degrees[1]}.to_string(), fmt::join(names, " or "));
}

Variant ExchangePlanner::choose_variant(Variant asked, int cores) const {
  require_fit(asked, shape_);
  if (asked != Variant::automatic) return asked;
  const std::vector<Variant> fitting = variants_for(shape_.degrees[1].size());
  if (fitting.size() == 1) return fitting[0];

  // Only Bob's phases differ, and a brief search ranks them.
  std::vector<strategies::Time> times;
  for (const Variant variant : fitting) {
    times.push_back(0);
    for (const Phase& phase : phases) {
      if (phase.role != Role::bob) continue;
      times.back() += simulate(plan(phase, variant, cores, strategies::context_effort / 10), costs_).total();
    }
  }
  return fitting[std::min_element(times.begin(), times.end()) - times.begin()];
}

strategies::Plan ExchangePlanner::plan(const Phase& phase, Variant variant, int cores,
                                       std::int64_t effort) const {
  return plan_phase(describe_phase(variant, phase.kind, shape_, phase.role), costs_, cores,
                    planner_schedule(schedule_), effort);
}

}  // namespace esidh::detail
