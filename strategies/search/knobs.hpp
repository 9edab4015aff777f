#pragma once

#include <array>
#include <utility>
#include <vector>

#include "strategies/plans/list_scheduler.hpp"
#include "strategies/tasks/method.hpp"
#include "strategies/trees/strategy.hpp"

namespace esidh::strategies {

/// The few numbers that shape a whole plan for a team.
enum Knob : std::uint8_t {
  stall_with_riders,  ///< This and the next are LeadPrices::stall.
  stall_when_bare,
  drag,             ///< LeadPrices::drag, in eighths of an evaluation.
  head_start,       ///< LeadPrices::head_start, in fours of evaluations.
  surcharge_step,   ///< A surcharge grows by this with each depth, in sixteenths of a multiplication.
  surcharge_limit,  ///< It grows no further than this.
  direct_count,     ///< Without combs, this many splits on the start curve take a short ladder.
  direct_depth,     ///< They are spread evenly over this many splits.
  loyalty,          ///< Habits::loyalty, in eighths of an evaluation.
  pack_slack,       ///< Habits::pack_slack, likewise.
  pack_backlog,     ///< Habits::pack_backlog.
  host_slack,       ///< Habits::host_slack, in eighths of an evaluation.
  host_backlog,     ///< Habits::host_backlog.
  knob_count,
};
/// The knobs from this one on change only how a tree is scheduled.
inline constexpr Knob first_habit = loyalty;
using Knobs = std::array<int, knob_count>;

/// Turns knobs into strategies, and into the habits with which to schedule them.
class Shaper {
 public:
  /// Keeps references to the first two.
  Shaper(const PhaseSpec& spec, const CostModel& costs, const Method& method)
      : spec_(spec), costs_(costs), method_(method) {}

  /// These lie near where long searches end, on the built-in sets.
  [[nodiscard]] Knobs first_guess(int cores) const;
  [[nodiscard]] bool has_short_ladders() const;
  /// Whether turning this knob can change anything in this phase.
  [[nodiscard]] bool matters(Knob knob) const;

  [[nodiscard]] Habits habits(const Knobs& knobs) const;
  [[nodiscard]] std::vector<Strategy> strategies(const Knobs& knobs);
  /// Gives the subtree at this index another root, and shapes what is below it anew.
  void regrow(std::vector<Strategy>& strategies, std::size_t part, int index, Subtree subtree, Split root,
              const Knobs& knobs);

  /// The effort that tables for unequal steps have taken since the last call.
  [[nodiscard]] std::int64_t take_effort() { return std::exchange(effort_, 0); }

 private:
  [[nodiscard]] Time evaluation() const;
  const std::vector<StrategyTable>& tables(const Knobs& knobs);
  void set_leads(std::vector<Strategy>& strategies, const Knobs& knobs) const;

  const PhaseSpec& spec_;
  const CostModel& costs_;
  Method method_;
  std::vector<StrategyTable> tables_;  ///< There is one for each tree.
  std::int64_t effort_ = 0;
  std::array<int, 2> tables_made_for_{};
};

}  // namespace esidh::strategies
