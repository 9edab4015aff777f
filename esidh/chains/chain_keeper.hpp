#pragma once

#include "core/curves/multiplier.hpp"
#include "esidh/chains/chain_walker.hpp"
#include "esidh/chains/made_isogeny.hpp"

namespace esidh::detail {

/// Walks chains of one degree and keeps their steps, for any kernel on any curve. Its calls throw Error.
class ChainKeeper {
 public:
  ChainKeeper(protocol::ChainSetting setting, const Options& options, const protocol::Overrides& overrides);

  [[nodiscard]] const core::Field& field() const { return walker_->field(); }
  /// A keeper starts with hasty plans, unless it was given a team or a workbench. This replaces them once
  /// they have been used enough, and the field with them. So call it before reading each problem.
  void plan_for_next_walk();
  /// Knowing that the kernel holds (0, 0) spares the walk which would find it out.
  void make_var(ChainProblem problem, MadeIsogeny& made, bool holds_origin = false);
  /// The isogeny is no dual, and may come from any keeper of this prime and degree.
  void make_dual_var(const std::shared_ptr<const MadeIsogeny>& isogeny, MadeIsogeny& made);

 private:
  protocol::ChainSetting setting_;
  Options options_;
  strategies::Time walked_ = 0;  ///< The hasty plans have run for so many simulated picoseconds.
  std::unique_ptr<ChainWalker> walker_;
  std::optional<core::Multiplier> multiplier_;  ///< It is compiled for the first dual.
};

}  // namespace esidh::detail
