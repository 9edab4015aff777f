#include "core/fp_asm/ifma/subroutines.hpp"

#include <algorithm>

#include "core/fp_asm/ifma/mixer.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::fp_asm::ifma {

using Xbyak::Ymm;

namespace {

/// With few digits, groups of at most seven columns hide more of the wait for the quotient. That was measured
/// to save 2% on Zen 5.
int even_groups_for(const Digits& digits) {
  const bool waits = digits.zero_digits == 0 || (digits.count >= 9 && digits.zero_digits < 7);
  return waits && digits.count <= 12 ? (2 * digits.count + 5) / 7 : 0;
}

}  // namespace

// Nine columns fill the 32 registers. Unrolled subroutines for 20 digits still fit the instruction cache.
Subroutines::Subroutines(const Digits& digits, int width)
    : Subroutines(digits, width,
                  {.group = 9,
                   .window = 9,
                   .shares_sweeps = digits.count > 20,
                   .sums_vectors = 2 * digits.count,
                   .own_vectors = 0,
                   .even_groups = even_groups_for(digits)}) {}

Subroutines::Subroutines(const Digits& digits, int width, Blocking blocking)
    : lanes::Subroutines(
          width == 8 ? "ifma" : "ifma256", digits,
          {.width = width, .prices = stage_prices(digits), .lowers_folds = false, .addends = addends},
          blocking),
      top_shift_(std::clamp(core::bit_length(p_) - radix_ * (n_ - 2) - 30, 0, radix_)) {}

std::unique_ptr<lanes::Mixer> Subroutines::mixer(CodeGenerator& as) const {
  return make_mixer(as, target().width, radix_,
                    {lifts_[0].getAddress() - getCode(), lifts_[1].getAddress() - getCode()});
}

/// Emits the digits of a number, each times `sign`.
void Subroutines::splat_digits(const mpz_class& number, int count, int sign) {
  for (int j = 0; j < count; ++j)
    splat(sign * mpz_class((number >> radix_ * j) % core::two_to(radix_)).get_si());
}

void Subroutines::emit_constants() {
  const auto named = [&](Xbyak::Label& label, const mpz_class& value) {
    L(label);
    splat(value.get_si());
  };
  const mpz_class base = core::two_to(radix_);
  named(mask_, base - 1);
  named(minus_inverse_, core::inverse_modulo(-p_, base));
  const mpz_class top = p_ >> (radix_ * (n_ - 2) + top_shift_);
  named(top_start_, (2 * multiple_within(bounds_.sum) + 1) * top / 2);
  named(top_inverse_, core::two_to(multiplier_bits) / top);
  L(empty_sums_);
  splat_digits(p_ << radix_ * n_, blocking().sums_vectors, -1);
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
void Subroutines::accumulate(int column, const Ymm& x, const Xbyak::Operand& y) {
  vpmadd52luq(low(column), x, y);
  vpmadd52huq(high(column), x, y);
}

void Subroutines::bare_product(const Ymm& first, const Ymm& second) {
  vpmadd52luq(first, vector(14), vector(15));
  vpmadd52huq(second, vector(14), vector(15));
}

// In memory each column has one sum.
void Subroutines::load_sums(int first, int last) {
  for (int column = first; column <= last; ++column) {
    vmovdqa64(low(column), at(r8, column));
    column == 2 * n_ - 2 ? vmovdqa64(high(column), at(r8, column + 1)) : clear(high(column));
  }
}

void Subroutines::take_high_from_below(int column, int first) {
  if (column == 0) return;
  const Ymm below = column == first ? carried_high_ : high(column - 1);
  if (radix_ < multiplier_bits) vpaddq(below, below, below);
  vpaddq(low(column), low(column), below);
}

/// The high sum of a group's last column goes to the next group. That of the very last one goes to `top`.
void Subroutines::pass_on_high(int last, const Xbyak::Address& top, bool reduces) {
  if (last < 2 * n_ - 2) return vmovdqa64(carried_high_, high(last));
  complete_top(high(last), reduces);
  vmovdqa64(top, high(last));
}

void Subroutines::store_sums(int first, int last) {
  for (int column = first; column <= last; ++column) {
    take_high_from_below(column, first);
    vmovdqa64(at(r9, column), low(column));
  }
  pass_on_high(last, at(r9, last + 1), false);
}

/// Turns a low column into its digit of the quotient, and its carry.
void Subroutines::take_quotient(int column) {
  const Ymm sum = low(column);
  const bool masks = radix_ < multiplier_bits;
  if (digits_.zero_digits > 0) {
    vpsraq(carry_, sum, radix_);
    if (masks) vpandq(sum, sum, constant(mask_));
    return;
  }
  vmovdqa64(spare_, sum);
  clear(sum);
  vpmadd52luq(sum, spare_, constant(minus_inverse_));
  if (masks) vpandq(sum, sum, constant(mask_));
  // The low half of q p_0 rounds the sum up to a multiple of B. Only if it is below B does that say what it
  // is.
  masks ? vpmadd52luq(spare_, sum, constant(reducer_)) : vpaddq(spare_, spare_, constant(mask_));
  vpsraq(carry_, spare_, radix_);
  vpmadd52huq(high(column), sum, constant(reducer_));
}

void Subroutines::finish(int first, int last) {
  for (int column = first; column <= last; ++column) {
    take_high_from_below(column, first);
    if (column > 0 && column <= n_) vpaddq(low(column), low(column), carry_);
    if (column < n_) take_quotient(column);
    vmovdqa64(digit_of(column), low(column));
  }
  pass_on_high(last, digit_of(last + 1), true);
}

void Subroutines::emit_lower() {
  const auto [digit, multiple, top, mask] = std::array{vector(0), vector(1), vector(4), vector(5)};
  const auto in_row = [&](int j) { return at(r9, j); };
  vmovdqa64(mask, constant(mask_));
  vmovdqa64(top, constant(top_start_));
  vpsllq(digit, in_row(n_ - 1), radix_ - top_shift_);
  vpsubq(top, top, digit);
  vpsraq(digit, in_row(n_ - 2), top_shift_);
  vpsubq(top, top, digit);
  clear(multiple);
  vpmadd52huq(multiple, top, constant(top_inverse_));
  for (int j = 0; j < n_; ++j) {
    vpmullq(digit, multiple, constant(prime_, j));
    vpaddq(digit, digit, in_row(j));
    vpaddq(digit, digit, constant(lowest_, j));
    if (j + 1 < n_) {
      vpsraq(vector(2 + j % 2), digit, radix_);
      vpandq(digit, digit, mask);
    }
    if (j > 0) vpaddq(digit, digit, vector(3 - j % 2));
    vmovdqa64(in_row(j), digit);
  }
}

}  // namespace esidh::fp_asm::ifma
