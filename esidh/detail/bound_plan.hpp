#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/comb.hpp"
#include "esidh/detail/operations.hpp"
#include "esidh/detail/party.hpp"
#include "strategies/plan.hpp"

namespace esidh::detail {

/// A plan with its memory laid out and every task turned into a call. Running it allocates nothing.
class BoundPlan {
 public:
  /// Keeps references into `operations`.
  BoundPlan(strategies::Plan plan, const Operations& operations);
  BoundPlan(const BoundPlan&) = delete;
  BoundPlan& operator=(const BoundPlan&) = delete;

  [[nodiscard]] const strategies::Plan& plan() const { return plan_; }

  /// For a key generation, once. Keeps references to the combs.
  void load_fixed(FixedBases& bases);
  /// For an agreement.
  void load_peer(const core::Curve<core::Fp2>& curve, const core::Basis& basis);
  /// For a chain.
  void load_curve(const core::Curve<core::Fp2>& curve);
  void load_point(strategies::Given given, const core::Fp2& x);
  /// For a hybrid: the curve of ECDH, and the point to multiply.
  void load_ecdh(const core::Fp& a, const core::Fp& x);
  /// Takes what the ladders need. The combs read the secret while the plan runs.
  void load_secret(const Party& party);

  /// `thread` is less than the plan's lanes.
  void run_step(std::size_t step, int thread) const;
  void run_alone() const;
  /// Runs up to Program::max_together copies of one plan step by step, sharing the lanes.
  static void run_together(std::span<BoundPlan* const> copies);

  /// Of the graph's outputs.
  [[nodiscard]] const core::Limb* output(std::size_t index) const {
    return place_of(plan_.graph.outputs.at(index));
  }
  [[nodiscard]] core::Fp2 output_element(std::size_t index, int element) const;
  [[nodiscard]] core::XPoint<core::Fp2> output_point(std::size_t index) const;
  [[nodiscard]] core::Curve<core::Fp2> output_curve(std::size_t index) const;
  /// Zeroes everything that depends on the secret.
  void wipe();

 private:
  struct Step {
    const core::Program* program;
    core::Limb* result;
    core::Program::Arguments inputs;
    std::size_t partner = 0;  ///< Of the second step of a pack.
  };

  std::vector<core::Limb*> lay_out(const Operations& operations);
  [[nodiscard]] core::Limb* place_of(strategies::Value value) const;
  [[nodiscard]] core::Limb* place_of(strategies::Given given) const;
  /// Makes the secret choices of a step, into `space`, and returns its call.
  [[nodiscard]] core::Program::Call prepare(std::size_t step, core::Limb* space) const;
  void finish(std::size_t step) const;
  void load_ladder_given(core::Limb* out, strategies::Given::Kind kind, const core::Basis& basis) const;
  void load_base_ladder(int scalar, const core::Fp& a, const core::Fp& x) const;
  [[nodiscard]] core::Limb ladder_bit(const strategies::Task& task, int bit) const;

  strategies::Plan plan_;
  const core::Field& field_;
  core::Forms forms_;
  const core::Limb* ladder_curve_ = nullptr;  ///< A given, where the ladder's addition reads the curve.
  const core::SecretScalar* secret_ = nullptr;
  std::size_t point_limbs_;
  std::size_t chosen_limbs_;  ///< A point and, for an Edwards ladder, its curve.
  std::vector<Step> steps_;
  std::vector<const core::Comb*> combs_;    ///< By scalar; null for a ladder.
  std::vector<fp_asm::Limbs> ladder_bits_;  ///< By scalar.
  std::vector<core::Limb> memory_;          ///< What is public, and from `secret_memory_` on what is not.
  core::Limb* secret_memory_ = nullptr;
  std::vector<core::Limb*> givens_;
  std::vector<core::Limb*>
      scratch_;  ///< Two for each thread: `chosen_limbs_`, then a program's scratch space.
};

}  // namespace esidh::detail
