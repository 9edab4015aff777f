#pragma once

#include <span>
#include <vector>

#include "core/curves/group_law.hpp"
#include "core/points/roots.hpp"

namespace esidh::core {

/// The isomorphisms over Fp2 from y^2 = x^3 + a x^2 + x to y^2 = x^3 + a' x^2 + x. Each has a number u, and
/// takes (x, y) to (u^2 (x + a/3) - a'/3, u^3 y). Neither curve is singular.
class Isomorphisms {
 public:
  Isomorphisms(const Fp2& from_a, const Fp2& to_a) : from_(from_a), to_(to_a) {}

  /// Every u, in no set order.
  [[nodiscard]] std::vector<Fp2> all_var(const RootFinder& finder) const;
  [[nodiscard]] bool has_var(const Fp2& u) const { return scales_var(square(u)); }
  [[nodiscard]] GroupLaw::Point image(const Fp2& u, const GroupLaw::Point& p) const;
  /// Whether one isomorphism, over any extension, takes each x of the first list to its place in the second.
  [[nodiscard]] bool match_var(std::span<const Fp2> from_x, std::span<const Fp2> to_x) const;

 private:
  /// The curve Y^2 = X^3 + linear X + constant, where X = x + shift.
  struct ShortForm {
    explicit ShortForm(const Fp2& a);

    Fp2 shift;
    Fp2 linear;
    Fp2 constant;
  };

  /// Whether X -> sX takes the roots of one cubic to those of the other.
  [[nodiscard]] bool scales_var(const Fp2& s) const;

  ShortForm from_;
  ShortForm to_;
};

}  // namespace esidh::core
