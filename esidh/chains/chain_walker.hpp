#pragma once

#include <memory>
#include <vector>

#include "core/curves/detour.hpp"
#include "core/numbers/constant_time.hpp"
#include "engine/kept_chain.hpp"
#include "engine/plan_runner.hpp"
#include "esidh/context.hpp"
#include "protocol/chain_setting.hpp"

namespace esidh::detail {

/// Wipes the stack when it goes. A walk's checks hold many elements there, and so go deeper than a run will
/// wipe.
struct StackWiper {
  StackWiper() = default;
  StackWiper(const StackWiper&) = delete;
  StackWiper& operator=(const StackWiper&) = delete;
  ~StackWiper() { core::wipe_stack(3 * core::usual_routine_stack); }
};

/// A curve, a kernel's generator and the points to carry, and what a walk makes of them.
struct ChainProblem {
  core::Fp2 a;
  core::Fp2 kernel;
  std::vector<core::Fp2> points{};
  std::optional<core::Detour> detour{};
  /// The codomain's A, and then the x of each image.
  std::vector<core::XPoint<core::Fp2>> fractions{};

  ~ChainProblem();

  /// Takes what a run of any plan for this chain has found. Returns false if the kernel holds (0, 0), and
  /// throws Error if its order is wrong.
  bool take_result_var(const strategies::PhaseSpec& spec, const engine::Run& run);
  /// For a kernel that holds (0, 0), this takes everything to the codomain of a detour. Throws Error.
  void take_detour_var(const strategies::PhaseSpec& spec);
  /// Writes the fractions. A neutral image gets no bytes.
  [[nodiscard]] std::vector<Bytes> written_result_var() const;
};

/// Runs the plans for one chain on a team, for any kernel on any curve. Its calls throw Error.
class ChainWalker {
 public:
  /// This is where a walk leaves its steps, if its setting keeps them.
  using Steps = std::optional<engine::KeptChain>;

  /// Without `operations` it finds its own.
  ChainWalker(protocol::ChainSetting setting, const Options& options, const protocol::Overrides& overrides,
              std::shared_ptr<const engine::Operations> operations = nullptr);

  [[nodiscard]] const std::shared_ptr<const engine::Operations>& operations() const { return operations_; }
  [[nodiscard]] const core::Field& field() const { return operations_->field(); }
  [[nodiscard]] const strategies::PhaseSpec& spec() const { return planner_.spec(); }
  /// The simulated picoseconds of a walk on one core.
  [[nodiscard]] strategies::Time planned_time() const { return runner_.time_on(1); }
  [[nodiscard]] int threads_used() const { return threads_used_; }
  [[nodiscard]] std::vector<std::string> notices() const { return team_.notices(); }

  /// Gives the problem its fractions, and a detour if it needs one.
  void walk_var(ChainProblem& problem, Steps* steps = nullptr);
  /// The same for a problem that has taken its detour. That may have left no step to walk.
  void walk_on_var(ChainProblem& problem, Steps* steps = nullptr);

 private:
  /// Returns false if the kernel holds (0, 0).
  bool attempt_var(ChainProblem& problem, Steps* steps);

  protocol::ChainSetting setting_;
  Options options_;
  strategies::Devices without_;
  std::shared_ptr<const engine::Operations> operations_;
  strategies::Planner planner_;
  parallel::Team team_;
  engine::PlanRunner runner_;
  std::shared_ptr<const engine::ChainFormulas> formulas_;
  std::unique_ptr<ChainWalker> rest_;  ///< It follows a detour's first step, and is planned when needed.
  int threads_used_ = 0;
};

}  // namespace esidh::detail
