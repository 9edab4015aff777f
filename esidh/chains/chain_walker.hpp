#pragma once

#include <memory>
#include <vector>

#include "core/curves/detour.hpp"
#include "engine/plan_runner.hpp"
#include "protocol/chain_setting.hpp"

namespace esidh::detail {

/// A curve, a kernel's generator and the points to carry.
struct ChainProblem {
  core::Fp2 a;
  core::Fp2 kernel;
  std::vector<core::Fp2> points{};

  ~ChainProblem() { core::wipe(&kernel, sizeof kernel); }

  /// Takes all of it to the detour's codomain. No point may lie in the detour's kernel.
  void follow(const core::Detour& detour);
};

/// Runs the plans for one chain on a team, and checks the kernel's order. Its calls throw Error.
class ChainWalker {
 public:
  enum class Outcome { done, wrong_order, holds_origin };

  ChainWalker(const protocol::ChainSetting& setting, const Options& options,
              const protocol::Overrides& overrides);

  [[nodiscard]] const std::shared_ptr<const engine::Operations>& operations() const { return operations_; }
  [[nodiscard]] const core::Field& field() const { return operations_->field(); }
  [[nodiscard]] const strategies::PhaseSpec& spec() const { return planner_.spec(); }
  [[nodiscard]] int threads_used() const { return threads_used_; }
  [[nodiscard]] std::vector<std::string> notices() const { return team_.notices(); }

  /// Calls `read` on the run if the outcome is `done`.
  Outcome attempt_var(const ChainProblem& problem, parallel::FunctionRef<void(const engine::Run&)> read);
  [[noreturn]] void refuse_order() const;

 private:
  [[nodiscard]] Outcome check_leaves_var(const engine::Run& run) const;

  std::shared_ptr<const engine::Operations> operations_;
  strategies::Planner planner_;
  parallel::Team team_;
  engine::PlanRunner runner_;
  int threads_used_ = 0;
};

/// The A of the last curve, as a fraction.
inline core::XPoint<core::Fp2> codomain_of(const engine::Run& run) {
  const core::Curve<core::Fp2> curve = run.curve(0);
  return {twice(curve.a_plus + curve.a_minus), curve.c4};
}

}  // namespace esidh::detail
