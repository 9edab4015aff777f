#pragma once

#include "core/fp_asm/ifma/digits.hpp"
#include "core/fp_asm/lanes/subroutines.hpp"

namespace esidh::fp_asm::ifma {

/// The subroutines' instructions for lanes of integer digits, with schoolbook products. digits.hpp says what
/// they compute, and why they lose no bit.
class Subroutines : public lanes::Subroutines {
 public:
  Subroutines(const Digits& digits, int width);

  [[nodiscard]] std::unique_ptr<lanes::Mixer> mixer(CodeGenerator& as) const final;

 protected:
  Subroutines(const Digits& digits, int width, Blocking blocking);

  /// Subroutines takes this many of the spare registers.
  static constexpr int spares_taken = 3;

  void clear(const Xbyak::Ymm& sum) { vpxorq(sum, sum, sum); }
  void accumulate(int column, const Xbyak::Ymm& x, const Xbyak::Operand& y) final;
  /// Turns the high sum of the last column into the column above it.
  virtual void complete_top(const Xbyak::Ymm& /*top*/, bool /*reduces*/) {}

 private:
  void splat_digits(const mpz_class& number, int count, int sign = 1);
  void take_high_from_below(int column, int first);
  void pass_on_high(int last, const Xbyak::Address& top, bool reduces);
  void take_quotient(int column);

  void emit_constants() final;
  void bare_product(const Xbyak::Ymm& first, const Xbyak::Ymm& second) final;
  void load_sums(int first, int last) final;
  void store_sums(int first, int last) final;
  void finish(int first, int last) final;
  void emit_lower() final;

  const int radix_ = digits_.radix;
  const mpz_class p_ = digits_.modulus();
  const DigitBounds bounds_{digits_};
  const int
      top_shift_;  ///< The estimate of a value leaves out this many bits of its second digit from the top.
  const Xbyak::Ymm carried_high_ = vector(first_spare());
  const Xbyak::Ymm carry_ = vector(first_spare() + 1);
  const Xbyak::Ymm spare_ = vector(first_spare() + 2);
  Xbyak::Label mask_, minus_inverse_, top_start_, top_inverse_, prime_, lowest_;
  std::array<Xbyak::Label, 2> lifts_;  ///< G p and 2 G p.
};

}  // namespace esidh::fp_asm::ifma
