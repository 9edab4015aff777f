#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/surfaces/careful_walk.hpp"
#include "engine/plan_runner.hpp"
#include "protocol/chain_setting.hpp"

namespace esidh::detail {

/// Runs the plans for one chain in dimension two on a team. They suit the usual kernel, whose first step
/// glues and whose surfaces are all Jacobians until the last. Any other kernel shows in the result.
class ProductWalker {
 public:
  /// Whether the chain is long enough for plans, which need a gluing and one more step.
  static bool serves(const protocol::ChainSetting& setting);

  ProductWalker(const protocol::ChainSetting& setting, const engine::Operations& operations,
                const Options& options, const protocol::Overrides& overrides);

  [[nodiscard]] int threads_used() const { return threads_used_; }
  [[nodiscard]] std::vector<std::string> notices() const { return team_.notices(); }

  /// Gives nothing for a kernel that is unusual or unsound. If the outcome is a product, the riders have
  /// passed all steps but those that `kept` then has. Where the setting keeps its steps, those are all.
  std::optional<core::WalkOutcome> attempt(const core::ProductKernel& kernel,
                                           std::vector<core::StoredValue>& riders, core::KeptSteps& kept);

  /// The two halves of an attempt, for a caller that runs a plan itself. The second wipes its stack.
  static std::vector<core::StoredValue> inputs_of(const core::ProductKernel& kernel,
                                                  const std::vector<core::StoredValue>& riders);
  static std::optional<core::WalkOutcome> outcome_of(const strategies::PhaseSpec& spec,
                                                     const engine::Run& run,
                                                     const core::ProductKernel& kernel,
                                                     std::vector<core::StoredValue>& riders,
                                                     core::KeptSteps& kept);

 private:
  strategies::Planner planner_;
  parallel::Team team_;
  engine::PlanRunner runner_;
  int threads_used_ = 0;
};

}  // namespace esidh::detail
