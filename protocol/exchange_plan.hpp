#pragma once

#include <deque>
#include <vector>

#include "protocol/overrides.hpp"
#include "strategies/planner.hpp"

namespace esidh::protocol {

/// Plans the phases of an exchange for one setting and one set of costs. Variants share some of their phases,
/// and each is searched once.
class ExchangePlanner {
 public:
  /// Throws Error if the overrides do not fit.
  ExchangePlanner(Setting setting, strategies::CostModel costs, Schedule schedule,
                  std::int64_t effort = strategies::context_effort, Overrides overrides = {});

  /// The distinct planners of the phases that `asked` may turn out to have on up to this many cores. They can
  /// search at once. Throws Error if the variant does not fit.
  [[nodiscard]] std::vector<strategies::Planner*> planners_for(Variant asked, int cores);
  [[nodiscard]] strategies::Planner& planner(const Phase& phase, Variant variant);

  /// `asked`, or for Variant::automatic that of the overrides, or else the one with the shortest plans.
  /// Throws Error if it does not fit.
  [[nodiscard]] Variant choose_variant(Variant asked, int cores);
  [[nodiscard]] strategies::Plan plan(const Phase& phase, Variant variant, int cores) {
    return planner(phase, variant).plan(cores);
  }

 private:
  [[nodiscard]] std::vector<Variant> candidates(Variant asked, int cores) const;

  Setting setting_;
  strategies::CostModel costs_;
  Schedule schedule_;
  std::int64_t effort_;
  Overrides overrides_;
  std::deque<strategies::Planner> planners_;
  std::vector<strategies::PhaseSpec> described_;  ///< Each planner was made for one of these.
};

}  // namespace esidh::protocol
