#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/compiler/program.hpp"
#include "core/curves/points.hpp"

namespace esidh::core {

/// A little-endian integer. The scalars of one call have the same length, which is all that its time shows.
using ScalarBytes = std::span<const std::uint8_t>;

/// Ladders by any scalars on y^2 = x^3 + a x^2 + x and its twist. Those of one call share the lanes. It is
/// immutable, and keeps a reference to the field.
class Ladders {
 public:
  /// x(P), x(Q) and x(P - Q).
  using Triple = std::array<XPoint<Fp2>, 3>;

  explicit Ladders(const Field& field);

  /// x([k]P) and x([k + 1]P) for each x(P), which must not be 0.
  [[nodiscard]] std::vector<std::array<XPoint<Fp2>, 2>> multiples(const Fp2& a, std::span<const Fp2> xs,
                                                                  std::span<const ScalarBytes> ks) const;
  /// x(P + [m]Q) for each triple. It is (0 : 0) if the neutral element or (0, 0) was the difference in an
  /// addition that it rests on.
  [[nodiscard]] std::vector<XPoint<Fp2>> sums(const Fp2& a, std::span<const Triple> triples,
                                              std::span<const ScalarBytes> ms) const;

 private:
  const Field& field_;
  Fp2 quarter_;
  /// Each doubles the first of two points and adds the two, given their difference and the curve.
  Program step_;
  Program step_with_affine_difference_;
};

}  // namespace esidh::core
