#include "esidh/detail/exchange_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "esidh/detail/errors.hpp"
#include "esidh/detail/variants.hpp"
#include "strategies/simulator.hpp"

namespace esidh::detail {

Variant ExchangePlanner::choose_variant(Variant asked, int cores) const {
  const std::vector<core::PrimePower>& degree = shape_.degrees[1];
  const std::vector<Variant> fitting = variants_for(degree.size());
  if (asked != Variant::automatic && std::count(fitting.begin(), fitting.end(), asked) == 0) {
    std::vector<std::string_view> names(fitting.size());
    std::transform(fitting.begin(), fitting.end(), names.begin(),
                   [](Variant each) { return to_string(each); });
    fail_input("the variant {} does not fit a prime where Bob's degree is {}; use {}", to_string(asked),
               core::Factored{degree}.to_string(), fmt::join(names, " or "));
  }
  if (asked != Variant::automatic) return asked;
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
  const auto schedule =
      schedule_ == Schedule::graph ? strategies::Schedule::graph : strategies::Schedule::per_curve;
  return plan_phase(describe_phase(variant, phase.kind, shape_.parts(phase.role)), costs_, cores, schedule,
                    effort);
}

}  // namespace esidh::detail
