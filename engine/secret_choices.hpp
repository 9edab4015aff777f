#pragma once

#include <vector>

#include "engine/fixed_bases.hpp"
#include "engine/inputs.hpp"
#include "engine/workspace.hpp"

namespace esidh::engine {

/// The only place where a running plan reads its secret. Ladders swap by masks and combs read whole rows, so
/// no branch and no address depends on it.
class SecretChoices {
 public:
  /// `fixed` is null unless the graph has a fixed basis. Keeps references to the graph and to the combs.
  SecretChoices(const strategies::TaskGraph& graph, const Operations& operations, const Workspace& workspace,
                FixedBases* fixed);

  /// Takes the ladders' bits of one item. The combs read the secret itself while the plan runs.
  void load(const Inputs& inputs, int item);
  void wipe();

  /// Picks a task's operands into `chosen`, and points the call at them.
  void make(Choice choice, const strategies::Task& task, core::Program::Call& call, core::Limb* chosen) const;

 private:
  /// Each item has a mask.
  using Masks = std::array<core::Limb, fp_asm::max_width>;

  /// Whether two bits of the task's scalar differ. Below the first bit, it has `before`.
  [[nodiscard]] Masks differences(const strategies::Task& task, int first, int second,
                                  core::Limb before) const;
  /// Copies two runs that follow each other, each of this many limbs for an item, and swaps them where the
  /// mask is set.
  void swap(core::Limb* first, core::Limb* second, const core::Limb* both, std::size_t limbs,
            const Masks& masks) const;

  const std::vector<strategies::Scalar>& scalars_;
  const core::Field& field_;
  int items_;
  std::size_t point_limbs_;  ///< This is for one item.
  bool ladder_changes_form_;
  const core::Limb* ladder_curve_ = nullptr;  ///< It is set where the ladder's addition reads the curve.
  std::vector<const core::Comb*> combs_;      ///< There is one for each scalar, and it is null for a ladder.
  std::vector<std::vector<core::Limb>> comb_constants_;  ///< So it is here: A/3 for all items.
  std::vector<mpz_class> moduli_;                        ///< So it is here.
  std::vector<core::Limbs> ladder_bits_;                 ///< Each scalar has one for each item.
  /// An item that was not loaded has none, and computes on zeros.
  std::array<const core::SecretScalar*, fp_asm::max_width> secrets_{};
};

}  // namespace esidh::engine
