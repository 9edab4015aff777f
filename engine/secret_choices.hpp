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

  /// Takes the ladders' bits. The combs read the secret itself while the plan runs.
  void load(const Inputs& inputs);
  void wipe();

  /// Picks a task's operands into `chosen`, and points the call at them.
  void make(Choice choice, const strategies::Task& task, core::Program::Call& call, core::Limb* chosen) const;

 private:
  [[nodiscard]] core::Limb ladder_bit(const strategies::Task& task, int bit) const;

  const std::vector<strategies::Scalar>& scalars_;
  const core::Field& field_;
  std::size_t point_limbs_;
  bool ladder_changes_form_;
  const core::Limb* ladder_curve_ = nullptr;  ///< It is set where the ladder's addition reads the curve.
  std::vector<const core::Comb*> combs_;      ///< There is one for each scalar, and it is null for a ladder.
  std::vector<core::Limbs> ladder_bits_;      ///< There is one for each scalar.
  std::vector<mpz_class> moduli_;             ///< So it is here.
  const core::SecretScalar* secret_ = nullptr;
};

}  // namespace esidh::engine
