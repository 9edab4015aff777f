#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "esidh/curve_point.hpp"

namespace esidh {

/// Bases, pairings and logarithms of one smooth order N, on the curves y^2 = x^3 + Ax^2 + x over Fp(i).
///
/// They are for public data, and take variable time. It is immutable, so copies are cheap and threads may
/// share one. An element of Fp(i) is encoded as in a public key, and an integer is little-endian in as many
/// bytes. Every call throws Error.
class ESIDH_API Torsion {
 public:
  using Element = std::span<const std::uint8_t>;

  /// Both are expressions. The order divides p + 1, is above 1 and has only primes up to 2^17.
  Torsion(std::string_view prime, std::string_view order);
  /// Takes the largest such order.
  explicit Torsion(std::string_view prime);

  [[nodiscard]] std::size_t element_size() const;

  /// The same P and Q on every call, for a curve with (p + 1)^2 points. If N is even, Q lies above (0, 0).
  [[nodiscard]] std::array<CurvePoint, 2> basis_var(Element curve_a) const;
  /// The order of the points with this x, or 0 if it does not divide N.
  [[nodiscard]] Bytes order_var(Element curve_a, Element x) const;

  /// N must kill P, and for the Weil pairing Q too. The Tate pairing is the reduced one.
  [[nodiscard]] Bytes weil_pairing_var(Element curve_a, const CurvePoint& p, const CurvePoint& q) const;
  [[nodiscard]] Bytes tate_pairing_var(Element curve_a, const CurvePoint& p, const CurvePoint& q) const;

  /// The least exponent that takes the base, whose order divides N, to the value. The first call makes
  /// tables.
  [[nodiscard]] Bytes logarithm_var(Element value, Element base) const;
  /// The a and b below N for which R is [a]P + [b]Q, where P and Q are a basis.
  [[nodiscard]] std::array<Bytes, 2> coordinates_var(Element curve_a, const CurvePoint& r,
                                                     const CurvePoint& p, const CurvePoint& q) const;

  /// The roots in Fp(i), each once and in no set order, of f[0] + f[1] x + f[2] x^2 + f[3] x^3, which is not
  /// 0. They give the points of order 2 of any Weierstrass curve, and so its Montgomery forms. N plays no
  /// part.
  [[nodiscard]] std::vector<Bytes> roots_var(const std::array<Element, 4>& f) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace esidh
