#pragma once

#include <span>
#include <vector>

#include "core/curves/multiplier.hpp"
#include "engine/run.hpp"
#include "esidh/keys/public_key.hpp"
#include "protocol/key_check.hpp"

namespace esidh::detail {

/// The two ends of a validation whose multiplications are a part of the agreement. It only ever accepts: a
/// key that it does not accept goes to the Validator, which decides and names the reason. It allocates
/// nothing for a valid key.
class PlannedValidator {
 public:
  /// Keeps references to the field and to the multiplier.
  PlannedValidator(protocol::KeyCheck check, const protocol::Setting& setting, Role reader,
                   const core::Field& field, const core::Multiplier& multiplier);

  /// Gives the side points of the agreement on this key, which hold until the next call.
  std::span<const core::XPoint<core::Fp2>> begin_var(const PublicKey& key, int item);
  /// Whether the outputs of that agreement show this item's key to be valid. The answer does not
  /// depend on the secret.
  [[nodiscard]] bool accepts(const engine::Run& run, int item);

 private:
  struct Item {
    core::StartCurve start;
    bool is_on_its_side = false;  ///< Whether the points lie on the right one of the curve and its twist.
  };

  [[nodiscard]] bool kernel_completes(const core::XPoint<core::Fp2>& q, const engine::Run& run,
                                      const core::StartCurve& start);

  protocol::KeyCheck check_;
  const core::Multiplier& multiplier_;
  core::BasisCheck basis_check_;
  int ell_;  ///< It is the first prime of the order.
  /// kernel, lowered Q, start curve -> an element that must not be 0, and one that must.
  core::Program kernel_test_;
  std::vector<core::Limb> work_;
  core::Multiplier::Room room_;
  std::vector<Item> items_;
  std::vector<core::XPoint<core::Fp2>> points_;
};

}  // namespace esidh::detail
