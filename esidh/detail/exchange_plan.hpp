#pragma once

#include <array>
#include <string_view>

#include "esidh/detail/operations.hpp"
#include "esidh/options.hpp"
#include "strategies/planner.hpp"

namespace esidh::detail {

struct Phase {
  Role role;
  strategies::PhaseKind kind;
  std::string_view name;
};

/// A full exchange, in the order of every list of four.
inline constexpr std::array<Phase, 4> phases{{{Role::alice, strategies::PhaseKind::keygen, "alice_keygen"},
                                              {Role::bob, strategies::PhaseKind::keygen, "bob_keygen"},
                                              {Role::alice, strategies::PhaseKind::agreement, "alice_derive"},
                                              {Role::bob, strategies::PhaseKind::agreement, "bob_derive"}}};

constexpr std::size_t phase_index(Role role, strategies::PhaseKind kind) {
  return (kind == strategies::PhaseKind::keygen ? 0 : 2) + (role == Role::alice ? 0 : 1);
}

inline strategies::Schedule planner_schedule(Schedule schedule) {
  if (schedule == Schedule::fork_join) return strategies::Schedule::fork_join;
  return schedule == Schedule::graph ? strategies::Schedule::graph : strategies::Schedule::per_curve;
}

/// Throws Error unless the variant is automatic or fits Bob's degree.
void require_fit(Variant variant, const Shape& shape);

/// Plans the phases of an exchange for one shape and one set of costs.
class ExchangePlanner {
 public:
  ExchangePlanner(const Shape& shape, const strategies::CostModel& costs, Schedule schedule)
      : shape_(shape), costs_(costs), schedule_(schedule) {}

  /// `asked`, or for Variant::automatic the one with the shortest plan. Throws Error if it does not fit.
  [[nodiscard]] Variant choose_variant(Variant asked, int cores) const;
  [[nodiscard]] strategies::Plan plan(const Phase& phase, Variant variant, int cores,
                                      std::int64_t effort = strategies::context_effort) const;

 private:
  const Shape& shape_;
  const strategies::CostModel& costs_;
  Schedule schedule_;
};

}  // namespace esidh::detail
