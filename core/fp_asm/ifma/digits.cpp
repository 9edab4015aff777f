#include "core/fp_asm/ifma/digits.hpp"

#include <algorithm>

#include "core/numbers/integers.hpp"

namespace esidh::fp_asm::ifma {
namespace {

/// They are for a multiplier that is as wide as the registers.
constexpr lanes::DigitPrices prices{.product = 340,
                                    .pass = 12000,
                                    .column = 100,
                                    .quotient = 400,
                                    .layer = 130,
                                    .lowering = 400,
                                    .lowers_folds = false};

int count_for(const mpz_class& p, int radix) {
  return std::max(2, (core::bit_length(162 * p) + radix - 1) / radix);
}

/// These ranges were measured on Zen 5. Below them Karatsuba's additions take as long as the products that
/// they save, and above them its longer code overflows the cache of decoded instructions.
bool karatsuba_is_faster(const mpz_class& p) {
  const int count = count_for(p, multiplier_bits - 1);
  return count == count_for(p, multiplier_bits) ? count >= 11 && count <= 26 : count >= 18 && count <= 22;
}

}  // namespace

Digits digits_for(const mpz_class& p) {
  const int radix = karatsuba_is_faster(p) ? multiplier_bits - 1 : multiplier_bits;
  Digits digits{radix, count_for(p, radix), static_cast<int>(mpz_scan0(p.get_mpz_t(), 0)) / radix};
  for (int j = 0; j < digits.count; ++j)
    digits.m_plus_1.push_back(mpz_class(((p + 1) >> radix * j) % core::two_to(radix)).get_si());
  return digits;
}

lanes::StagePrices stage_prices(const Digits& digits) {
  lanes::StagePrices stage = prices.for_digits(digits);
  if (!takes_karatsuba(digits)) return stage;
  const std::int64_t n = digits.count;
  stage.wide = prices.product * n * (n + 6) / 2;
  stage.reduction += prices.product * 2 * n;
  return stage;
}

DigitBounds::DigitBounds(const Digits& digits)
    : sum(std::min(lanes::largest_bound, 1000 / (6 * digits.count + 2))), factor(sum) {
  const mpz_class room = core::two_to(digits.radix * digits.count) / digits.modulus();
  while (18 * multiple_within(factor) * multiple_within(factor) > room) --factor;
}

}  // namespace esidh::fp_asm::ifma
