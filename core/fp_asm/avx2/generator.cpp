// The subroutines' instructions for four lanes of doubles. digits.hpp says what they compute, and why they
// lose no bit. A product of two digits takes two FMAs and two additions, which keeps both multipliers and
// both adders busy.

#include "core/fp_asm/avx2/generator.hpp"

#include <cmath>

#include "core/fp_asm/avx2/mixer.hpp"
#include "core/fp_asm/lanes/subroutines.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::fp_asm::avx2 {
namespace {

using Xbyak::Ymm;

class Subroutines final : public lanes::Subroutines {
 public:
  /// A high sum takes an FMA's four cycles for each product, so four columns would leave no slack. Six are 8%
  /// faster at 17 digits, though they leave only two registers for the window.
  explicit Subroutines(const Digits& digits)
      : lanes::Subroutines("avx2", digits, {width, prices.for_digits(digits), prices.lowers_folds},
                           {.group = 6,
                            .window = 2,
                            .shares_sweeps = true,
                            .sums_vectors = 4 * digits.count,
                            .own_vectors = 2}) {}

  [[nodiscard]] std::unique_ptr<lanes::Mixer> mixer(CodeGenerator& as) const override {
    return make_mixer(as);
  }

 private:
  void emit_constants() override {
    const auto splat_double = [&](double value) { splat(std::bit_cast<std::uint64_t>(value)); };
    const auto named = [&](Xbyak::Label& label, double value) {
      L(label);
      splat_double(value);
    };
    const double unit_anchor = std::ldexp(1.5, 52);
    named(unit_anchor_, unit_anchor);
    named(anchor_, std::ldexp(unit_anchor, digits_.radix));
    named(base_, std::ldexp(1, digits_.radix));
    named(shift_, std::ldexp(1, -digits_.radix));
    named(top_inverse_,
          mpq_class(mpq_class(core::two_to(digits_.radix * (n_ - 2))) / digits_.modulus()).get_d());
    // A low sum starts below zero by the anchor of the high sum that is carried into it.
    L(empty_sums_);
    for (int column = 0; column < 2 * n_; ++column) {
      splat_double(std::ldexp(unit_anchor, digits_.radix));
      splat_double(column == 0 ? 0 : -unit_anchor);
    }
    L(reducer_);
    for (const std::int64_t digit : digits_.m_plus_1) splat_double(static_cast<double>(digit));
  }

  /// The rounded product goes to the column's high sum, and the rounding error to its low one.
  void accumulate(int column, const Ymm& x, const Xbyak::Operand& y) override {
    vmovapd(spare_, high(column));
    vfmadd231pd(high(column), x, y);
    vsubpd(spare_, spare_, high(column));
    vfmadd231pd(spare_, x, y);
    vaddpd(low(column), low(column), spare_);
  }

  void bare_product(const Ymm& first, const Ymm& second) override {
    for (const Ymm& sum : {first, second}) vfmadd231pd(sum, ymm14, ymm15);
  }

  void load_sums(int first, int last) override {
    for (int column = first; column <= last; ++column) {
      vmovapd(high(column), at(r8, 2 * column));
      vmovapd(low(column), at(r8, 2 * column + 1));
    }
  }

  void store_sums(int first, int last) override {
    for (int column = first; column <= last; ++column) {
      vmovapd(at(r9, 2 * column), high(column));
      vmovapd(at(r9, 2 * column + 1), low(column));
    }
  }

  /// A column's carry comes from its own sums alone, so no chain runs along the columns. They are carried
  /// stage by stage, so that their latencies overlap.
  void finish(int first, int last) override {
    const Xbyak::Address carried_high = at(rdi, 0);
    const Xbyak::Address carry = at(rdi, 1);
    const Ymm& shift = spare_;
    const Ymm anchor(first_spare() - 1);
    const auto stage = [&](auto emit) {
      for (int column = first; column <= last; ++column) emit(column, high(column), low(column));
    };
    const auto carry_in = [&](const Xbyak::Address& from_before) {
      stage([&](int column, const Ymm& /*top*/, const Ymm& sum) {
        if (column > first) vfmadd231pd(sum, shift, high(column - 1));
        if (column == first && column > 0) vfmadd231pd(sum, shift, from_before);
      });
      vmovapd(from_before, high(last));
    };
    vmovapd(anchor, constant(anchor_));
    vmovapd(shift, constant(shift_));
    carry_in(carried_high);
    stage([&](int /*column*/, const Ymm& top, const Ymm& sum) { vaddpd(top, sum, anchor); });
    stage([&](int /*column*/, const Ymm& top, const Ymm& /*sum*/) { vsubpd(top, top, anchor); });
    stage([&](int /*column*/, const Ymm& top, const Ymm& sum) { vsubpd(sum, sum, top); });
    carry_in(carry);
    stage([&](int column, const Ymm& /*top*/, const Ymm& sum) { vmovapd(digit_of(column), sum); });
    if (last < 2 * n_ - 2) return;
    vmovapd(low(last), constant(empty_sums_, 3));
    vfmadd231pd(low(last), shift, carried_high);
    vfmadd231pd(low(last), shift, high(last));
    vmovapd(digit_of(last + 1), low(last));
  }

  /// Subtracts the multiple of M that the two top digits suggest, and carries once.
  void emit_lower() override {
    const auto [digit, multiple, anchor, shift] = std::array{ymm0, ymm1, ymm4, ymm5};
    const auto in_row = [&](int j) { return at(r9, j); };
    vmovapd(anchor, constant(anchor_));
    vmovapd(shift, constant(shift_));
    vmovapd(multiple, constant(base_));
    vmovapd(digit, in_row(n_ - 1));
    vfmadd213pd(multiple, digit, in_row(n_ - 2));
    vmovapd(digit, constant(top_inverse_));
    vfmadd213pd(multiple, digit, constant(unit_anchor_));
    vsubpd(multiple, multiple, constant(unit_anchor_));
    for (int j = 0; j < n_; ++j) {
      const Ymm carry(2 + j % 2);
      vmovapd(digit, in_row(j));
      if (j == 0) vaddpd(digit, digit, multiple);
      if (j >= digits_.zero_digits) vfnmadd231pd(digit, multiple, constant(reducer_, j));
      if (j + 1 < n_) {
        vaddpd(carry, digit, anchor);
        vsubpd(carry, carry, anchor);
        vsubpd(digit, digit, carry);
      }
      if (j > 0) vfmadd231pd(digit, vector(3 - j % 2), shift);
      vmovapd(in_row(j), digit);
    }
  }

  const Ymm spare_{first_spare()};
  Xbyak::Label unit_anchor_, anchor_, base_, shift_, top_inverse_;
};

}  // namespace

std::shared_ptr<const lanes::Compiler> generate_subroutines(const Digits& digits) {
  return Subroutines::finished(std::make_shared<Subroutines>(digits));
}

}  // namespace esidh::fp_asm::avx2
