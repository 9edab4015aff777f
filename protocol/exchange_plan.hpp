#pragma once

#include "protocol/variants.hpp"
#include "strategies/planner.hpp"

namespace esidh::protocol {

/// Plans the phases of an exchange for one setting and one set of costs.
class ExchangePlanner {
 public:
  ExchangePlanner(const Setting& setting, const strategies::CostModel& costs, Schedule schedule)
      : setting_(setting), costs_(costs), schedule_(schedule) {}

  /// `asked`, or for Variant::automatic the one with the shortest plan. Throws Error if it does not fit.
  [[nodiscard]] Variant choose_variant(Variant asked, int cores) const;
  [[nodiscard]] strategies::Plan plan(const Phase& phase, Variant variant, int cores,
                                      std::int64_t effort = strategies::context_effort) const;

 private:
  const Setting& setting_;
  const strategies::CostModel& costs_;
  Schedule schedule_;
};

}  // namespace esidh::protocol
