#pragma once

#include <vector>

#include "core/curves/group_law.hpp"
#include "core/curves/multiplier.hpp"
#include "core/torsion/unit_circle.hpp"

namespace esidh::core {

/// Whether it is neutral or (0, 0), which an addition cannot have as its difference.
inline bool is_special_var(const XPoint<Fp2>& p) { return p.x.is_zero_var() || p.z.is_zero_var(); }

/// The exactly normalised doubling and addition of Robert's cubical arithmetic. A ladder of them that takes P
/// to [N]P and R to [N]P + R leaves a pairing in the scale of their coordinates.
struct CubicalPrograms {
  explicit CubicalPrograms(const Field& field);
  [[nodiscard]] std::size_t scratch_limbs() const {
    return std::max(
        {doubling.scratch_limbs(), addition.scratch_limbs(),
         rungs.empty() ? 0 : std::max(rungs.front()->scratch_limbs, rungs.back()->scratch_limbs)});
  }

  Program doubling;  ///< point, start curve -> point
  Program addition;  ///< P, Q, 1/x(P - Q) -> P + Q
  /// In lanes, these make one doubling and one addition, and two of each.
  std::vector<Program::Code> rungs;
};

/// The value of a ladder, up to a factor in Fp that depends only on N.
struct PairingFraction {
  Fp2 numerator;
  Fp2 denominator;
};

/// The value of a ladder that ends in `end` and in that point plus R. For an even N, `end` is [N/2]P.
PairingFraction fraction_at_var(const XPoint<Fp2>& end, const XPoint<Fp2>& moved, bool even);

/// The value from P to R over that from R to P is their Weil pairing, squared if N is odd.
inline Fp2 quotient(const PairingFraction& there, const PairingFraction& back) {
  return there.numerator * back.denominator * inverse(there.denominator * back.numerator);
}

/// The reduced Tate pairing of one order N that divides p + 1, from Montgomery's ladder.
///
/// The part of a cubical ladder on P alone serves every R, and each R then takes 3M + 2S a bit. For public
/// points. Immutable.
class TatePairing {
 public:
  /// The multiples of P that a ladder adds, and where it ends.
  struct Walk {
    std::vector<Limb> addends;
    XPoint<Fp2> end;  ///< [N]P, or [N/2]P for an even N.
  };

  /// The ladder from P to R, which is any point but (0, 0).
  struct Ladder {
    const Walk& walk;  ///< It is that of P.
    GroupLaw::Affine p;
    GroupLaw::Affine r;
  };

  TatePairing(const UnitCircle& circle, const mpz_class& order)
      : TatePairing(circle, order, CubicalPrograms(circle.field())) {}
  /// The same with programs that are compiled already.
  TatePairing(const UnitCircle& circle, const mpz_class& order, CubicalPrograms programs);

  /// N should kill each P, which is neither neutral nor (0, 0). Their walks share the lanes.
  [[nodiscard]] std::vector<Walk> walks_var(std::span<const Fp2> xs, const StartCurve& start) const;
  /// Whether N did kill that P.
  [[nodiscard]] bool has_ended_var(const Walk& walk, const StartCurve& start) const {
    return is_neutral_var(even_ ? doubled(walk.end, start.curve) : walk.end);
  }
  /// The values of some ladders, which share the lanes and one inversion. The curve's b is a square.
  [[nodiscard]] std::vector<Fp2> ladders_var(const GroupLaw& law, const std::vector<Ladder>& ladders) const;
  /// The same values before they are multiplied by elements of Fp.
  [[nodiscard]] std::vector<PairingFraction> fractions_var(const GroupLaw& law,
                                                           const std::vector<Ladder>& ladders) const;
  /// t(P, R), squared if N is odd, from the value of its ladder.
  [[nodiscard]] Fp2 reduced_var(Fp2 value) const {
    reduce_var({&value, 1});
    return value;
  }
  /// The same in place. The values share the lanes and one inversion.
  void reduce_var(std::span<Fp2> values) const {
    UnitCircle::onto_var(values);
    circle_.raise_var(values, cofactor_);
  }

 private:
  struct Pass {
    std::vector<Limb> memory;       ///< [n]P + R in two places by turns, then scratch space.
    std::vector<Limb> differences;  ///< 1/x(R) and 1/x(R - P).
    bool negated;                   ///< It runs on -R, where R - P cannot be a difference.
  };

  [[nodiscard]] std::vector<Pass> start_var(const GroupLaw& law, const std::vector<Ladder>& ladders) const;
  [[nodiscard]] bool bit_of_rung(std::size_t rung) const;

  const UnitCircle& circle_;
  bool even_;
  bool only_doubles_;  ///< N is a power of 2.
  mpz_class top_;      ///< The ladders go up to this: N, or N/2 for an even N.
  std::size_t rungs_;
  Factored cofactor_;  ///< (p + 1)/N.
  CubicalPrograms programs_;
};

}  // namespace esidh::core
