#pragma once

#include <vector>

#include "core/curves/group_law.hpp"
#include "core/numbers/secret_scalar.hpp"
#include "core/torsion/basis.hpp"

namespace esidh::core {

/// The table for computing [ell^shift](P + [m]Q) on a fixed basis with one addition a window.
///
/// Row r holds Z + [d ell^(width r)]Q for every digit d below ell^width. The digits are those of
/// m ell^shift, so every shift uses the same table and skips the low rows. Z has an order coprime to that
/// of the basis, which keeps the entries from being neutral, even for the digit 0; the sum starts at
/// [ell^shift]P less all the Z to come. As that multiple of P is independent of Q and Z, no addition meets
/// a special case, whatever the secret.
class Comb {
 public:
  struct Windows {
    int ell;     ///< The base of the digits: the prime of the basis's order, or 2 if it has several.
    int digits;  ///< How many of them a secret has.
    int width;   ///< Digits a window.

    [[nodiscard]] int rows() const { return (digits + width - 1) / width; }
  };

  Comb(const Curve<Fp2>& curve, const Basis& basis, const Fp2& xz, Windows windows);

  /// Writes the comb point that the sum over the rows from shift/width on starts with, and returns its end.
  Limb* start_var(Limb* out, int shift);
  /// Writes the (x, y) that `row` adds, reading the whole row.
  void entry(Limb* out, int row, int shift, const SecretScalar& secret) const;
  [[nodiscard]] const Limb* a_over_3() const { return stored_a_over_3_.data(); }

 private:
  using Point = GroupLaw::Point;

  void fill_table(const std::vector<AffinePoint<Fp2>>& strides);

  Windows windows_;
  const WorkingForm& form_;
  std::size_t row_entries_;
  std::size_t entry_limbs_;
  Fp2 a_over_3_;
  std::vector<Limb> stored_a_over_3_;  ///< This is the same in the working form.
  GroupLaw law_;                       ///< This is the law of the short Weierstrass curve.
  Point z_;
  std::vector<Point> shifted_p_;  ///< [ell^shift]P, as far as it has been asked for.
  std::vector<Limb> table_;
};

}  // namespace esidh::core
