#include "protocol/exchange_plan.hpp"

#include <algorithm>

namespace esidh::protocol {

using strategies::Planner;

std::vector<Variant> ExchangePlanner::candidates(Variant asked) const {
  require_fit(asked, setting_);
  return asked == Variant::automatic ? variants_for(setting_.parts(Role::bob).size()) : std::vector{asked};
}

Planner& ExchangePlanner::planner(const Phase& phase, Variant variant) {
  const strategies::PhaseSpec spec = describe_phase(variant, phase.kind, setting_, phase.role);
  const auto known = std::ranges::find(planners_, spec, &Planner::spec);
  return known != planners_.end() ? *known : planners_.emplace_back(spec, costs_, schedule_, effort_);
}

std::vector<Planner*> ExchangePlanner::planners_for(Variant asked) {
  std::vector<Planner*> all;
  for (const Variant variant : candidates(asked)) {
    for (const Phase& phase : phases) {
      if (Planner* const each = &planner(phase, variant); std::ranges::count(all, each) == 0)
        all.push_back(each);
    }
  }
  return all;
}

Variant ExchangePlanner::choose_variant(Variant asked, int cores) {
  const std::vector<Variant> fitting = candidates(asked);
  if (fitting.size() == 1) return fitting[0];
  std::vector<strategies::Time> times;
  for (const Variant variant : fitting) {
    times.push_back(0);
    // Only Bob's phases differ.
    for (const Phase& phase : phases)
      times.back() += phase.role == Role::bob ? planner(phase, variant).time(cores) : 0;
  }
  return fitting[std::ranges::min_element(times) - times.begin()];
}

}  // namespace esidh::protocol
