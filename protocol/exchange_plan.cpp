#include "protocol/exchange_plan.hpp"

#include <algorithm>

#include "strategies/simulator.hpp"

namespace esidh::protocol {

Variant ExchangePlanner::choose_variant(Variant asked, int cores) const {
  require_fit(asked, setting_);
  if (asked != Variant::automatic) return asked;
  const std::vector<Variant> fitting = variants_for(setting_.parts(Role::bob).size());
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
  return plan_phase(describe_phase(variant, phase.kind, setting_, phase.role), costs_, cores, schedule_,
                    effort);
}

}  // namespace esidh::protocol
