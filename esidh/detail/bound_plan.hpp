#pragma once

#include <cstddef>
#include <vector>

#include "core/comb.hpp"
#include "esidh/detail/fixed_bases.hpp"
#include "esidh/detail/operations.hpp"
#include "strategies/plan.hpp"

namespace esidh::detail {

/// A plan with its memory laid out and every task turned into a call. Running it allocates nothing.
class BoundPlan {
 public:
  /// Keeps references to all but `bases`, of which it keeps the combs.
  BoundPlan(strategies::Plan plan, const Operations& operations, FixedBases& bases,
            const core::SecretScalar& secret);
  BoundPlan(const BoundPlan&) = delete;
  BoundPlan& operator=(const BoundPlan&) = delete;

  [[nodiscard]] const strategies::Plan& plan() const { return plan_; }

  /// For an agreement.
  void load_peer(const core::Curve<core::Fp2>& curve, const core::Basis& basis);
  /// Takes what the ladders need from the secret.
  void load_secret();
  /// `thread` is less than the plan's lanes.
  void run_step(std::size_t step, int thread) const;
  /// Three x-coordinates or a j-invariant.
  [[nodiscard]] const core::Limb* result() const { return steps_.back().result; }
  /// Zeroes everything that depends on the secret.
  void wipe();

 private:
  struct Step {
    const core::Program* program;
    core::Limb* result;
    core::Program::Arguments inputs;
  };

  std::vector<core::Limb*> lay_out(const Operations& operations);
  void load_fixed(FixedBases& bases);
  static void load_ladder_given(core::Limb* out, strategies::Given::Kind kind, const core::Basis& basis);
  [[nodiscard]] core::Limb ladder_bit(const strategies::Task& task, int bit) const;

  strategies::Plan plan_;
  const core::SecretScalar& secret_;
  std::size_t point_limbs_;
  std::vector<Step> steps_;
  std::vector<const core::Comb*> combs_;    ///< By scalar; null for a ladder.
  std::vector<fp_asm::Limbs> ladder_bits_;  ///< By scalar.
  std::vector<core::Limb> memory_;          ///< What is public, and from `secret_memory_` on what is not.
  core::Limb* secret_memory_ = nullptr;
  std::vector<core::Limb*> givens_;
  std::vector<core::Limb*> scratch_;  ///< By thread: a point's room, then the programs' scratch space.
};

}  // namespace esidh::detail
