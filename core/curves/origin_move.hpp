#pragma once

#include <optional>

#include "core/curves/points.hpp"

namespace esidh::core {

/// The isomorphism between Montgomery curves that takes the point (alpha, 0) to (0, 0): x -> (x - alpha)/s,
/// where s^2 = alpha^2 - 1. The isogeny formulas cannot have (0, 0) in their kernel, and this moves it out of
/// the way.
class OriginMove {
 public:
  /// Gives nothing if s is not in the field. It is there whenever all the 4-torsion is.
  static std::optional<OriginMove> from_var(const Fp2& alpha) {
    const std::optional<Fp2> s = square_root_var(square(alpha) - one(alpha.field()));
    return s && !s->is_zero_var() ? std::optional(OriginMove(alpha, inverse(*s))) : std::nullopt;
  }

  [[nodiscard]] const Fp2& alpha() const { return alpha_; }
  /// It is 1/s.
  [[nodiscard]] const Fp2& scale() const { return scale_; }

  [[nodiscard]] Fp2 of_x(const Fp2& x) const { return (x - alpha_) * scale_; }
  [[nodiscard]] Fp2 of_coefficient(const Fp2& a) const { return (a + alpha_ + twice(alpha_)) * scale_; }

 private:
  OriginMove(const Fp2& alpha, const Fp2& scale) : alpha_(alpha), scale_(scale) {}

  Fp2 alpha_;
  Fp2 scale_;
};

}  // namespace esidh::core
