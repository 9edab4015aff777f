#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/curves/origin_move.hpp"
#include "core/formulas/weierstrass.hpp"

// Torsion bases as parameter sets and public keys give them. All of this is for public data.

namespace esidh::core {

/// x(P), x(Q) and x(P - Q).
struct Basis {
  Fp2 xp;
  Fp2 xq;
  Fp2 xpq;
};

/// Where a basis of an even order lies. SIKE has Q above (0, 0). CLN16 has P above x = 1 and Q above x = -1,
/// so that they are no basis of the 2-torsion.
enum class Design { sike, cln16 };

/// The curve that the three coordinates determine, unless one of them is 0.
Curve<Fp2> curve_of(const Basis& basis);
/// The basis ([n]P, [n]Q), where n is coprime to a part of the order.
Basis multiplied_var(const Basis& basis, std::span<const PrimePower> n, const Curve<Fp2>& curve);

/// The move after which Q, which should have this order, lies above (0, 0). Gives nothing if it does
/// already, if it has another order, or if the order is odd.
std::optional<OriginMove> move_for_var(const Fp2& xq, std::vector<PrimePower> order, const Curve<Fp2>& curve);
inline Basis moved(const Basis& basis, const OriginMove& move) {
  return {move.of_x(basis.xp), move.of_x(basis.xq), move.of_x(basis.xpq)};
}

/// P and Q of a sound basis on y^2 = x^3 + a x^2 + x, with the signs that give P - Q its x.
std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a);
/// The same on b y^2 = x^3 + a x^2 + x, given the y of P.
std::array<AffinePoint<Fp2>, 2> lifted_var(const Basis& basis, const Fp2& a, const Fp2& b, const Fp2& yp);

/// Finds why P and Q are not a basis of the torsion of one order, as the design wants it. An order that
/// divides only p - 1 is that of points on the twist. The curve is that of the basis, and not singular.
///
/// Nearly all of the work is to multiply P and Q by surplus(), and is left to the caller. The check of a
/// sound basis allocates nothing.
class BasisCheck {
 public:
  BasisCheck(const mpz_class& p, std::span<const PrimePower> order, Design design);

  /// This comes first, and says whether the points lie on the wrong one of the curve and its twist.
  [[nodiscard]] std::optional<std::string> side_defect_var(const Basis& basis, const Fp2& a) const;
  /// It leaves each prime of the order once. In CLN16's design, it leaves 4 of an even order.
  [[nodiscard]] const Factored& surplus() const { return surplus_; }
  /// This takes P and Q times surplus().
  std::optional<std::string> lowered_defect_var(const std::array<XPoint<Fp2>, 2>& lowered,
                                                const Curve<Fp2>& curve);

 private:
  std::vector<PrimePower> order_;
  Factored surplus_;
  bool on_twist_;
  bool of_order_4_;
  std::array<std::vector<XPoint<Fp2>>, 2> parts_;  ///< They are the multiples of P and Q of each prime order.
  std::vector<XPoint<Fp2>> multiples_;             ///< They are those that show a dependence at one prime.
};

/// Makes a BasisCheck for one use, and does all of its work.
std::optional<std::string> basis_defect_var(const Basis& basis, std::span<const PrimePower> order,
                                            const Curve<Fp2>& curve, Design design = Design::sike);

// The check in two halves, for a search that tries many pairs of a few points.

/// What is left of the order by this has each prime once, or the order 4 that CLN16's convention is about.
Factored surplus_of(std::span<const PrimePower> order, Design design = Design::sike);
/// From a point times that, its multiples that should have the primes of the order as their orders.
std::vector<XPoint<Fp2>> prime_parts_var(const XPoint<Fp2>& lowered, std::span<const PrimePower> order,
                                         const Curve<Fp2>& curve);
/// Why the points with these parts are no basis in SIKE's design.
std::optional<std::string> pair_defect_var(std::span<const XPoint<Fp2>> of_p,
                                           std::span<const XPoint<Fp2>> of_q,
                                           std::span<const PrimePower> order, const Curve<Fp2>& curve);

}  // namespace esidh::core
