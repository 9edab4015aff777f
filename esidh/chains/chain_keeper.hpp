#pragma once

#include "core/curves/multiplier.hpp"
#include "esidh/chains/chain_walker.hpp"
#include "esidh/chains/made_isogeny.hpp"

namespace esidh::detail {

/// Walks chains of one degree and keeps their steps, for any kernel on any curve. Its calls throw Error.
class ChainKeeper {
 public:
  ChainKeeper(protocol::ChainSetting setting, const Options& options, const protocol::Overrides& overrides);

  [[nodiscard]] const core::Field& field() const { return whole_->field(); }
  /// A keeper starts with hasty plans, unless it was given a team or a workbench. This replaces them once
  /// they have been used enough, and the field with them. So call it before reading each problem.
  void plan_for_next_walk();
  void make_var(ChainProblem problem, MadeIsogeny& made);
  /// The isogeny is no dual, and may come from any keeper of this prime and degree.
  void make_dual_var(const std::shared_ptr<const MadeIsogeny>& isogeny, MadeIsogeny& made);

 private:
  using Outcome = ChainWalker::Outcome;

  struct Walker : ChainWalker {
    using ChainWalker::ChainWalker;
    Outcome keep_var(const ChainProblem& problem, MadeIsogeny& made);

    std::shared_ptr<const engine::ChainFormulas> formulas =
        std::make_shared<engine::ChainFormulas>(operations(), spec());
  };

  [[nodiscard]] Options present_options() const;
  /// Fills in what does not come from the walk.
  void describe(const ChainProblem& problem, MadeIsogeny& made) const;
  /// This is for a kernel that holds (0, 0).
  Outcome take_detour_var(ChainProblem& problem, MadeIsogeny& made);

  protocol::ChainSetting setting_;
  Options options_;
  strategies::Time walked_ = 0;  ///< The hasty plans have run for so many simulated picoseconds.
  std::unique_ptr<Walker> whole_;
  std::optional<Walker> rest_;  ///< It follows a detour's first step, and is planned when that is needed.
  std::optional<core::Multiplier> multiplier_;  ///< It is compiled for the first dual.
};

}  // namespace esidh::detail
