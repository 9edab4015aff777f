#include "core/fp_asm/ifma/digits.hpp"

#include <algorithm>

#include "core/numbers/integers.hpp"

namespace esidh::fp_asm::ifma {

Digits digits_for(const mpz_class& p) {
  Digits digits{radix, std::max(2, (core::bit_length(162 * p) + radix - 1) / radix),
                static_cast<int>(mpz_scan0(p.get_mpz_t(), 0)) / radix};
  for (int j = 0; j < digits.count; ++j)
    digits.m_plus_1.push_back(mpz_class(((p + 1) >> radix * j) % core::two_to(radix)).get_si());
  return digits;
}

DigitBounds::DigitBounds(const Digits& digits)
    : sum(std::min(lanes::largest_bound, 1000 / (6 * digits.count + 2))), factor(sum) {
  const mpz_class room = core::two_to(radix * digits.count) / digits.modulus();
  while (18 * multiple_within(factor) * multiple_within(factor) > room) --factor;
}

}  // namespace esidh::fp_asm::ifma
