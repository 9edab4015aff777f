#pragma once

#include <cstdint>
#include <span>

#include "core/torsion/basis.hpp"
#include "protocol/roles.hpp"

namespace esidh::detail {

[[noreturn]] void refuse_key(Role owner, std::string_view reason);
[[noreturn]] void refuse_ordinary_curve(Role owner);
/// Throws Error unless they are equal.
void require_key_length(Role owner, std::size_t given, std::size_t needed);

/// A public key that has the right length, coordinates below p, and a curve that is not degenerate.
struct PublicKey {
  /// These throw Error.
  PublicKey(const core::Field& field, Role owner, std::span<const std::uint8_t> bytes);
  PublicKey(Role owner, const core::Basis& points);

  Role owner;
  core::Basis basis;
  core::Curve<core::Fp2> curve;
};

}  // namespace esidh::detail
