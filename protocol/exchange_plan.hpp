#pragma once

#include <deque>
#include <vector>

#include "protocol/variants.hpp"
#include "strategies/planner.hpp"

namespace esidh::protocol {

/// Plans the phases of an exchange for one setting and one set of costs. Variants share some of their phases,
/// and each is searched once. It keeps references to the setting and the costs.
class ExchangePlanner {
 public:
  ExchangePlanner(const Setting& setting, const strategies::CostModel& costs, Schedule schedule,
                  std::int64_t effort = strategies::context_effort)
      : setting_(setting), costs_(costs), schedule_(schedule), effort_(effort) {}

  /// The distinct planners of the phases that `asked` may turn out to have. They can search at once. Throws
  /// Error if the variant does not fit.
  [[nodiscard]] std::vector<strategies::Planner*> planners_for(Variant asked);
  [[nodiscard]] strategies::Planner& planner(const Phase& phase, Variant variant);

  /// `asked`, or for Variant::automatic the one with the shortest plans. Throws Error if it does not fit.
  [[nodiscard]] Variant choose_variant(Variant asked, int cores);
  [[nodiscard]] strategies::Plan plan(const Phase& phase, Variant variant, int cores) {
    return planner(phase, variant).plan(cores);
  }

 private:
  [[nodiscard]] std::vector<Variant> candidates(Variant asked) const;

  const Setting& setting_;
  const strategies::CostModel& costs_;
  Schedule schedule_;
  std::int64_t effort_;
  std::deque<strategies::Planner> planners_;
};

}  // namespace esidh::protocol
