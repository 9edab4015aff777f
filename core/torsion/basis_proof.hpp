#pragma once

#include "core/torsion/basis.hpp"
#include "core/torsion/pairing.hpp"

namespace esidh::core {

/// Shows by their Weil pairing that two points are a basis in SIKE's design: the order N kills both, and the
/// pairing has exactly that order. This takes 22M + 12S a bit of N, in lanes, however many primes N has.
///
/// It needs only x-coordinates, so it serves the twist too. It names no defect, which is BasisCheck's job.
/// For public points, and for one thread at a time.
class BasisProof {
 public:
  BasisProof(const Field& field, std::span<const PrimePower> order);

  /// Whether this is faster than a BasisCheck, which splits each point into its prime parts on limbs.
  static bool pays(std::span<const PrimePower> order);

  /// The curve is that of the basis, and not singular. No x is 0. It allocates nothing.
  [[nodiscard]] bool holds_var(const Basis& basis, const StartCurve& start);

 private:
  /// Runs the ladders from P to Q and from Q to P, and gives the turn in which their ends lie.
  int climb_var(const Basis& basis, const StartCurve& start);
  /// One of [n]P, [n + 1]P and [n]P + R of a ladder, or the scratch space of the call that makes it.
  [[nodiscard]] Limb* place(int ladder, int turn, int point);

  bool even_;
  mpz_class top_;      ///< The ladders go up to this: N, or N/2 for an even N.
  mpz_class surplus_;  ///< It is N over the product of its primes.
  std::vector<mpz_class> primes_;
  CubicalPrograms programs_;
  std::size_t place_limbs_;
  std::vector<Limb> places_;
  std::vector<Limb> inverses_;  ///< They are 1/x of P, of Q and of P - Q.
};

}  // namespace esidh::core
