#pragma once

namespace esidh::protocol {

/// Whether a chain walks through curves or through surfaces.
struct ChainShape {
  /// In dimension two, the one part is 2^n for a chain of n steps, and the points are pairs.
  int dimension = 1;
  bool extra_torsion = true;  ///< In dimension two, the generators have the order 2^(n + 2), and not 2^n.

  [[nodiscard]] int extra_bits() const { return dimension == 2 && extra_torsion ? 2 : 0; }
  bool operator==(const ChainShape&) const = default;
};

}  // namespace esidh::protocol
