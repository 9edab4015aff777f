#pragma once

#include <vector>

#include "core/curves/group_law.hpp"
#include "core/numbers/secret_scalar.hpp"
#include "core/torsion/basis.hpp"

namespace esidh::core {

/// The table for computing [ell^shift](P + [m]Q) on a fixed basis with one addition a window.
///
/// The windows are those of m ell^shift, so every shift uses the same table and skips the low rows. For the
/// window d, row r adds T + [(d - h) ell^(width r)]Q, where h is half the number of values of d. T has the
/// order 2 and is no multiple of Q. So no such point is neutral, and the row holds only those with d >= h,
/// since the others are their negatives. The sum starts at [ell^shift]P plus each row's point for d = 2h.
///
/// No addition meets a special case, whatever the secret. If the basis's order N is odd, T is (0, 0), and
/// otherwise [N/2]P. A sum is then outside the group of Q and T, unless [ell^shift]P = T. In that case there
/// is one addition, of [N/2]Q and a point outside the group of Q.
///
/// A long comb may be summed as a tree, whose branches each start at a small multiple of [ell^shift]P, their
/// weight. Two sums are then neither equal nor opposite if their weights are not, as that point's order is
/// large.
class Comb {
 public:
  struct Windows {
    int ell;     ///< The base of the digits: the prime of the basis's order, or 2 if it has several.
    int digits;  ///< How many of them a secret has.
    int width;   ///< Digits a window.

    [[nodiscard]] int rows() const { return (digits + width - 1) / width; }
    [[nodiscard]] int row_entries() const {
      return static_cast<int>(PrimePower{ell, width}.value().get_si()) / 2 + 1;
    }
  };

  Comb(const Curve<Fp2>& curve, const Basis& basis, std::vector<PrimePower> order, Windows windows);

  /// Writes the comb point that the sum over the rows from shift/width on starts with, and returns its end.
  Limb* start_var(Limb* out, int shift, int weight = 1);
  /// The same for any further branch, which starts without the rows' points.
  Limb* branch_var(Limb* out, int shift, int weight);
  /// Writes the (x, y) that `row` adds, reading the whole row.
  void entry(Limb* out, int row, int shift, const SecretScalar& secret) const;
  [[nodiscard]] const Limb* a_over_3() const { return stored_a_over_3_.data(); }

 private:
  using Point = GroupLaw::Point;

  /// It is h, which is smaller in a short last row.
  [[nodiscard]] std::size_t middle_of(std::size_t row) const {
    return row + 1 < offsets_.size() ? row_entries_ - 1 : last_middle_;
  }
  Limb* store_start_var(Limb* out, int shift, int weight, const Point& offset);
  void fill_table(const GroupLaw::Affine& t, const std::vector<GroupLaw::Affine>& strides);

  Windows windows_;
  const Field& field_;
  std::size_t row_entries_;
  std::size_t last_middle_;
  std::size_t entry_limbs_;
  std::vector<Limb> stored_a_over_3_;  ///< It is in the working form.
  GroupLaw law_;                       ///< This is the law of the short Weierstrass curve.
  std::vector<Point> shifted_p_;       ///< [ell^shift]P, as far as it has been asked for.
  std::vector<Point> offsets_;         ///< What a sum that begins at each row starts with, besides that.
  std::vector<Limb> table_;
};

}  // namespace esidh::core
