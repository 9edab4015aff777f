// The subroutines' instructions for lanes of 52-bit digits. digits.hpp says what they compute, and why they
// lose no bit.

#include "core/fp_asm/ifma/generator.hpp"

#include <algorithm>

#include "core/fp_asm/ifma/mixer.hpp"
#include "core/fp_asm/lanes/subroutines.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::fp_asm::ifma {
namespace {

using Xbyak::Ymm;

class Subroutines final : public lanes::Subroutines {
 public:
  /// Nine columns fill the 32 registers. Unrolled subroutines for 20 digits still fit the instruction cache.
  Subroutines(const Digits& digits, int width)
      : lanes::Subroutines(
            "ifma" + std::to_string(64 * width), digits,
            {width, prices.for_digits(digits), prices.lowers_folds},
            {.group = 9, .window = 9, .shares_sweeps = digits.count > 20, .sums_vectors = 2 * digits.count}) {
  }

  [[nodiscard]] std::unique_ptr<lanes::Mixer> mixer(CodeGenerator& as) const override {
    return make_mixer(as, target().width,
                      {lifts_[0].getAddress() - getCode(), lifts_[1].getAddress() - getCode()});
  }

 private:
  void clear(const Ymm& sum) { vpxorq(sum, sum, sum); }

  void named(Xbyak::Label& label, const mpz_class& value) {
    L(label);
    splat(value.get_si());
  }

  /// Emits the digits of a number, each times `sign`.
  void splat_digits(const mpz_class& number, int count, int sign = 1) {
    for (int j = 0; j < count; ++j)
      splat(sign * mpz_class((number >> radix * j) % core::two_to(radix)).get_si());
  }

  void emit_constants() override {
    const mpz_class base = core::two_to(radix);
    named(mask_, base - 1);
    named(minus_inverse_, core::inverse_modulo(-p_, base));
    const mpz_class top = p_ >> (radix * (n_ - 2) + top_shift_);
    named(top_start_, (2 * multiple_within(bounds_.sum) + 1) * top / 2);
    named(top_inverse_, base / top);
    L(empty_sums_);
    splat_digits(p_ << radix * n_, 2 * n_, -1);
    L(reducer_);
    splat_digits(digits_.zero_digits > 0 ? p_ + 1 : p_, n_);
    L(prime_);
    splat_digits(p_, n_);
    L(lowest_);
    splat_digits(multiple_within(bounds_.sum) * p_, n_, -1);
    for (const int parts : {1, 2}) {
      L(lifts_.at(parts - 1));
      splat_digits(parts * multiple_within(bounds_.factor) * p_, n_);
    }
  }

  /// The high sum belongs to the column above.
  void accumulate(int column, const Ymm& x, const Xbyak::Operand& y) override {
    vpmadd52luq(low(column), x, y);
    vpmadd52huq(high(column), x, y);
  }

  void bare_product(const Ymm& first, const Ymm& second) override {
    vpmadd52luq(first, vector(14), vector(15));
    vpmadd52huq(second, vector(14), vector(15));
  }

  // In memory each column has one sum.
  void load_sums(int first, int last) override {
    for (int column = first; column <= last; ++column) {
      vmovdqa64(low(column), at(r8, column));
      column == 2 * n_ - 2 ? vmovdqa64(high(column), at(r8, column + 1)) : clear(high(column));
    }
  }

  void take_high_from_below(int column, int first) {
    if (column > 0) vpaddq(low(column), low(column), column == first ? carried_high_ : high(column - 1));
  }

  void store_sums(int first, int last) override {
    for (int column = first; column <= last; ++column) {
      take_high_from_below(column, first);
      vmovdqa64(at(r9, column), low(column));
    }
    last == 2 * n_ - 2 ? vmovdqa64(at(r9, last + 1), high(last)) : vmovdqa64(carried_high_, high(last));
  }

  void finish(int first, int last) override {
    for (int column = first; column <= last; ++column) {
      const Ymm sum = low(column);
      take_high_from_below(column, first);
      if (column > 0 && column <= n_) vpaddq(sum, sum, carry_);
      if (column < n_ && digits_.zero_digits > 0) vpsraq(carry_, sum, radix);
      if (column < n_ && digits_.zero_digits == 0) {
        // The low half of q p_0 only rounds the sum up to a multiple of B.
        vpaddq(carry_, sum, constant(mask_));
        vpsraq(carry_, carry_, radix);
        vmovdqa64(spare_, sum);
        clear(sum);
        vpmadd52luq(sum, spare_, constant(minus_inverse_));
        vpmadd52huq(high(column), sum, constant(reducer_));
      }
      vmovdqa64(digit_of(column), sum);
    }
    last == 2 * n_ - 2 ? vmovdqa64(digit_of(last + 1), high(last)) : vmovdqa64(carried_high_, high(last));
  }

  void emit_lower() override {
    const auto [digit, multiple, top, mask] = std::array{vector(0), vector(1), vector(4), vector(5)};
    const auto in_row = [&](int j) { return at(r9, j); };
    vmovdqa64(mask, constant(mask_));
    vmovdqa64(top, constant(top_start_));
    vpsllq(digit, in_row(n_ - 1), radix - top_shift_);
    vpsubq(top, top, digit);
    vpsraq(digit, in_row(n_ - 2), top_shift_);
    vpsubq(top, top, digit);
    clear(multiple);
    vpmadd52huq(multiple, top, constant(top_inverse_));
    for (int j = 0; j < n_; ++j) {
      vmovdqa64(digit, in_row(j));
      vpaddq(digit, digit, constant(lowest_, j));
      vpmadd52luq(digit, multiple, constant(prime_, j));
      if (j > 0) vpmadd52huq(digit, multiple, constant(prime_, j - 1));
      if (j + 1 < n_) {
        vpsraq(vector(2 + j % 2), digit, radix);
        vpandq(digit, digit, mask);
      }
      if (j > 0) vpaddq(digit, digit, vector(3 - j % 2));
      vmovdqa64(in_row(j), digit);
    }
  }

  const mpz_class p_ = digits_.modulus();
  const DigitBounds bounds_{digits_};
  /// The estimate of a value leaves out this many bits of its second digit from the top.
  const int top_shift_ = std::clamp(core::bit_length(p_) - radix * (n_ - 2) - 30, 0, radix);
  const Ymm carried_high_ = vector(first_spare());
  const Ymm carry_ = vector(first_spare() + 1);
  const Ymm spare_ = vector(first_spare() + 2);
  Xbyak::Label mask_, minus_inverse_, top_start_, top_inverse_, prime_, lowest_;
  std::array<Xbyak::Label, 2> lifts_;  ///< G p and 2 G p.
};

}  // namespace

std::shared_ptr<const lanes::Compiler> generate_subroutines(const Digits& digits, int width) {
  return Subroutines::finished(std::make_shared<Subroutines>(digits, width));
}

}  // namespace esidh::fp_asm::ifma
