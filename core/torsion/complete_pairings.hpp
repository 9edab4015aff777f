#pragma once

#include "core/torsion/pairing.hpp"

namespace esidh::core {

/// The Weil and Tate pairings of one order N, with all the points that TatePairing's ladders cannot take. The
/// points lie on y^2 = x^3 + a x^2 + x, which is not singular. For public data. Immutable.
///
/// The values are those of Miller's definitions, as in PARI/GP and SageMath.
class CompletePairings {
 public:
  using Point = GroupLaw::Point;

  /// The order divides p + 1, and the circle has its primes.
  CompletePairings(const UnitCircle& circle, std::vector<PrimePower> order, const CubicalPrograms& programs);

  /// Gives nothing unless N kills both points.
  [[nodiscard]] std::optional<Fp2> weil_var(const Fp2& a, const Point& p, const Point& q) const;
  /// e(P, Q), e(R, Q) and e(P, R), each squared if N is odd. They share the lanes. Gives nothing unless N
  /// kills all three points.
  [[nodiscard]] std::optional<std::array<Fp2, 3>> weil_of_three_var(const Fp2& a, const Point& p,
                                                                    const Point& q, const Point& r) const;
  /// The reduced pairing. Gives nothing unless N kills P.
  [[nodiscard]] std::optional<Fp2> tate_var(const Fp2& a, const Point& p, const Point& r) const;

 private:
  [[nodiscard]] bool kills_var(const Point& p, const Curve<Fp2>& curve) const;
  /// For an odd N, takes the root of order N out of a pairing's square.
  [[nodiscard]] Fp2 unsquared_var(const Fp2& value) const;
  /// The Tate pairing, from the value of its ladder.
  [[nodiscard]] Fp2 reduced_var(Fp2 value) const;

  const UnitCircle& circle_;
  Factored order_;
  mpz_class n_;
  TatePairing ladders_;
};

}  // namespace esidh::core
