#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "esidh/curve_point.hpp"

namespace esidh {

/// The points of the curves y^2 = x^3 + Ax^2 + x over one Fp(i), with every special case.
///
/// It is immutable, so copies are cheap and threads may share one. Each call takes lists of equal length,
/// whose items lie on one curve and share the vector lanes. An element of Fp(i) is encoded as in a public
/// key, and the x of the neutral element has no bytes. A scalar is little-endian, of any length. Of the
/// scalars, the time shows only the longest length, and whether a point on the way is neutral, (0, 0) or a
/// double. Every call throws Error.
class ESIDH_API Curves {
 public:
  using Element = std::span<const std::uint8_t>;
  using Numbers = std::vector<Bytes>;
  using Points = std::vector<CurvePoint>;

  /// The prime is an expression.
  explicit Curves(std::string_view prime);

  [[nodiscard]] std::size_t element_size() const;
  [[nodiscard]] Bytes j_invariant(Element curve_a) const;

  /// The point above each x whose y has an even real part, or failing that an even imaginary part. An x of
  /// the twist has none, and gets the neutral element.
  [[nodiscard]] Points lift_var(Element curve_a, const Numbers& xs) const;
  /// P + Q.
  [[nodiscard]] Points add_var(Element curve_a, const Points& ps, const Points& qs) const;
  /// [k]P.
  [[nodiscard]] Points multiply_var(Element curve_a, const Numbers& ks, const Points& ps) const;
  /// [a]P + [b]Q.
  [[nodiscard]] Points combine_var(Element curve_a, const Numbers& as, const Points& ps, const Numbers& bs,
                                   const Points& qs) const;

  /// x([k]P) from x(P), which may lie on the twist.
  [[nodiscard]] Numbers multiply_x_var(Element curve_a, const Numbers& ks, const Numbers& xs) const;
  /// x(P + [m]Q) from x(P), x(Q) and x(P - Q), which may lie on the twist. Refuses three that do not fit.
  [[nodiscard]] Numbers ladder_var(Element curve_a, const Numbers& xps, const Numbers& xqs,
                                   const Numbers& xpqs, const Numbers& ms) const;

  /// The u of each isomorphism over Fp(i) from one curve to the other, in no set order. It takes (x, y) to
  /// (u^2 (x + A/3) - A'/3, u^3 y). There are 0, 2, 4 or 6.
  [[nodiscard]] Numbers isomorphisms_var(Element curve_a, Element other_a) const;
  /// Takes points of the curve through one of those.
  [[nodiscard]] Points transform_var(Element curve_a, Element other_a, Element u, const Points& ps) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace esidh
