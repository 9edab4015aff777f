#pragma once

#include <cstdint>
#include <span>

#include "core/basis.hpp"
#include "esidh/options.hpp"

namespace esidh::detail {

inline constexpr int public_key_elements = 3;

/// A public key that has the right length, coordinates below p, and a curve that is not degenerate.
struct PublicKey {
  /// Throws Error.
  PublicKey(const core::Field& field, Role owner, std::span<const std::uint8_t> bytes);

  /// Throws Error unless it is a basis of the torsion of this order on a supersingular curve.
  void validate(std::span<const core::PrimePower> order) const;

  Role owner;
  core::Basis basis;
  core::Curve<core::Fp2> curve;
};

}  // namespace esidh::detail
