#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/curves/origin_move.hpp"

namespace esidh::core {

/// A first map for a kernel that holds (0, 0), after which the rest of that kernel avoids the point.
///
/// It is an OriginMove if the curve has one. Any other curve takes the first step of the isogeny here, which
/// has the degree 4 or, if that does not divide the kernel's order, 2.
class Detour {
 public:
  /// Gives nothing if the curve has no other Montgomery model.
  static std::optional<Detour> by_moving_var(const Fp2& a);
  /// Gives nothing unless [order/2] takes the kernel's generator to (0, 0).
  static std::optional<Detour> by_first_step_var(const Fp2& a, const Fp2& kernel_x, const mpz_class& order);

  /// It is 1 for a move.
  [[nodiscard]] int degree() const { return 1 << std::ranges::count_if(legs_, &Leg::has_quotient); }
  [[nodiscard]] const Fp2& codomain_a() const { return codomain_a_; }

  /// F is Fp2 or its dual numbers.
  template <FieldElement F>
  [[nodiscard]] XPoint<F> image(XPoint<F> p) const {
    for (const Leg& leg : legs_) {
      if (leg.quotient) {
        const auto& [a2, a4] = *leg.quotient;
        const F both = p.x * p.z;
        p = {square(p.x) + both * a2 + square(p.z) * a4, both};
      }
      p.x = (p.x - p.z * leg.root) * leg.scale;
    }
    return p;
  }

 private:
  struct Leg {
    [[nodiscard]] bool has_quotient() const { return quotient.has_value(); }

    /// With {a2, a4}, it starts with x -> x + a2 + a4/x. That is the isogeny with the kernel (0, 0) from
    /// x^3 + a2 x^2 + a4 x to x^3 - 2 a2 x^2 + (a2^2 - 4 a4) x.
    std::optional<std::array<Fp2, 2>> quotient;
    Fp2 root;  ///< Then comes x -> (x - root) scale.
    Fp2 scale;
  };

  Detour(std::vector<Leg> legs, const Fp2& codomain_a) : legs_(std::move(legs)), codomain_a_(codomain_a) {}

  std::vector<Leg> legs_;
  Fp2 codomain_a_;
};

}  // namespace esidh::core
