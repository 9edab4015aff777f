#include "protocol/exchange_plan.hpp"

#include <algorithm>
#include <utility>

namespace esidh::protocol {

using strategies::Planner;

ExchangePlanner::ExchangePlanner(Setting setting, strategies::CostModel costs, Schedule schedule,
                                 std::int64_t effort, Overrides overrides)
    : setting_(std::move(setting)),
      costs_(std::move(costs)),
      schedule_(schedule),
      effort_(effort),
      overrides_(std::move(overrides)) {
  if (overrides_.chain_strategy)
    support::fail_input("strategy-in is for one chain; give an exchange an alice-strategy or a bob-strategy");
  if (const auto& own = overrides_.variant; own && !own->fits(setting_)) {
    support::fail_input("the variant {} is for {}, and Bob's degree is {}; choose another set or variant",
                        support::in_quotes(own->name), support::counted(own->order.size(), "prime"),
                        core::Factored{setting_.parts(Role::bob)}.to_string());
  }
}

std::vector<Variant> ExchangePlanner::candidates(Variant asked, int cores) const {
  if (overrides_.variant) {
    if (asked == Variant::automatic || asked == Variant::custom) return {Variant::custom};
    support::fail_input("there is both a variant file and a built-in variant; give one of them");
  }
  require_fit(asked, setting_);
  return asked == Variant::automatic ? promising_variants(setting_.most_primes(), cores) : std::vector{asked};
}

Planner& ExchangePlanner::planner(const Phase& phase, Variant variant) {
  const strategies::PhaseSpec spec =
      describe_phase(variant, overrides_.variant.get(), phase.kind, setting_, phase.role);
  if (const auto known = std::ranges::find(described_, spec); known != described_.end())
    return planners_[known - described_.begin()];
  Planner& made = planners_.emplace_back(
      spec, costs_, strategies::Method(schedule_, overrides_.without), effort_,
      phase.kind == PhaseKind::ecdh ? nullptr : overrides_.strategies.at(party_of(phase.role)));
  described_.push_back(spec);
  return made;
}

std::vector<Planner*> ExchangePlanner::planners_for(Variant asked, int cores) {
  std::vector<Planner*> all;
  for (const Variant variant : candidates(asked, cores)) {
    for (const Phase& phase : phases) {
      if (Planner* const each = &planner(phase, variant); std::ranges::count(all, each) == 0)
        all.push_back(each);
    }
  }
  return all;
}

Variant ExchangePlanner::choose_variant(Variant asked, int cores) {
  const std::vector<Variant> fitting = candidates(asked, cores);
  if (fitting.size() == 1) return fitting[0];
  std::vector<strategies::Time> times;
  for (const Variant variant : fitting) {
    times.push_back(0);
    for (const Phase& phase : phases) {
      // The phases of a party with one prime are the same in all.
      if (setting_.parts(phase.role).size() > 1) times.back() += planner(phase, variant).time(cores);
    }
  }
  return fitting[std::ranges::min_element(times) - times.begin()];
}

}  // namespace esidh::protocol
