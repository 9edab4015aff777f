#pragma once

#include "core/fp_asm/ifma/subroutines.hpp"

namespace esidh::fp_asm::ifma {

/// Products by Karatsuba's identity on every pair of digits, as Weimerskirch and Paar give it. With the
/// *diagonal* d_i = x_i y_i,
///
///   x_i y_j + x_j y_i = (x_i + x_j)(y_i + y_j) - d_i - d_j.
///
/// So a column is the products of its pairs i < j, less the d_i of all its digits, plus twice that of its
/// middle one. That takes n (n + 1)/2 products. The sums of digits run on adders that would otherwise idle.
///
/// A double-width product has the columns of its pairs, and then the two halves of each d_i. Only a reduction
/// corrects the columns, once for all that it reduces.
class Karatsuba final : public Subroutines {
 public:
  Karatsuba(const Digits& digits, int width);

 private:
  void multiply_group(int first, int last, bool reduces) override;
  [[nodiscard]] int digit_products() const override { return n_ * (n_ + 1) / 2; }
  void complete_top(const Xbyak::Ymm& top, bool reduces) override;

  /// In a reduction, the room has the low half of d_i at 2i, and twice its high half at 2i + 1.
  [[nodiscard]] Xbyak::Address diagonal(int index) const { return at(rdi, index); }
  /// These are the registers of the window, and the multiplier's.
  [[nodiscard]] Xbyak::Ymm working(int number) const { return vector(2 * blocking().group + number); }

  void multiply_diagonal(int digit, bool reduces);
  void multiply_pairs(int first, int last);
  void correct(int column);

  const Xbyak::Ymm correction_ = vector(first_spare() + spares_taken);  ///< The last column gained this.
};

}  // namespace esidh::fp_asm::ifma
