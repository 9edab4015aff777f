#pragma once

#include <span>

#include "core/numbers/secret_scalar.hpp"
#include "core/surfaces/stored_value.hpp"
#include "core/torsion/basis.hpp"

namespace esidh::engine {

/// What changes from one run of a plan to the next. A plan reads the members that its strategies::Start calls
/// for, and the others stay empty. The secrets must stay as they are until the run is over.
struct Inputs {
  struct SideLadder {
    const core::Fp* a = nullptr;  ///< The curve is y^2 = x^3 + a x^2 + x.
    const core::Fp* x = nullptr;
    const core::SecretScalar* secret = nullptr;
  };

  const core::SecretScalar* secret = nullptr;
  const core::Curve<core::Fp2>* curve = nullptr;
  const core::Basis* basis = nullptr;
  const core::Fp2* kernel = nullptr;
  std::span<const core::Fp2> riders{};
  std::span<const core::XPoint<core::Fp2>> side_points{};
  SideLadder side{};
  /// In dimension two, these are the given curves, the generators and each rider, in that order.
  std::span<const core::StoredValue> stored{};
};

}  // namespace esidh::engine
