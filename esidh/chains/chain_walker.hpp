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
  /// Takes all of it to another Montgomery model of the curve, for a kernel that holds (0, 0). Throws Error.
  void move_from_origin_var();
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
  /// The simulated picoseconds of a walk on one core.
  [[nodiscard]] strategies::Time planned_time() const { return runner_.time_on(1); }
  [[nodiscard]] int threads_used() const { return threads_used_; }
  [[nodiscard]] std::vector<std::string> notices() const { return team_.notices(); }

  /// Calls `read` on the run if the outcome is `done`.
  Outcome attempt_var(const ChainProblem& problem, parallel::FunctionRef<void(const engine::Run&)> read);

  /// What a run of any plan for this chain has shown about its kernel.
  [[nodiscard]] static Outcome outcome_of_var(const strategies::PhaseSpec& spec, const engine::Run& run);
  [[noreturn]] static void refuse_order(const strategies::PhaseSpec& spec);

 private:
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

/// The codomain's A, and then the x of each image.
std::vector<core::XPoint<core::Fp2>> fractions_of(const engine::Run& run, int riders);

}  // namespace esidh::detail
