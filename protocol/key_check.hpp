#pragma once

#include <optional>
#include <vector>

#include "protocol/setting.hpp"

namespace esidh::protocol {

/// Whether a key that is a basis of the reader's torsion thereby lies on a curve with (p + 1)^2 points.
bool basis_is_proof(const Setting& setting, Role reader);

/// Whether a key is shown to be such a basis by a pairing, and so before the agreement on it.
bool takes_pairing(const Setting& setting, Role reader);

/// The multiplications that validate a key, as a part of the agreement on it. Nothing waits for them there,
/// so they take lanes and cores that would be idle.
struct KeyCheck {
  static constexpr std::size_t most_points = 3;

  struct SidePoint {
    enum class Kind { p, q, test } kind;
    core::Factored before;                 ///< It is multiplied by this before the agreement,
    std::vector<core::PrimePower> powers;  ///< and by these in it.
  };

  /// P and Q end with each prime once in their orders, and the curve's test point is multiplied by p + 1.
  std::vector<SidePoint> points;
  /// Whether the first step's kernel stands in for P. Once Q has the full order, P + [m]Q has it too and is
  /// independent of Q exactly if that holds for P, whatever m is. A ladder in base 2 then also gives Q's
  /// multiple.
  bool by_kernel = false;
};

/// Gives nothing if the setting does not validate, or if keys are validated before its agreements.
std::optional<KeyCheck> key_check_of(const Setting& setting, Role reader);

}  // namespace esidh::protocol
