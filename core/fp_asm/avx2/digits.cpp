#include "core/fp_asm/avx2/digits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/numbers/integers.hpp"

namespace esidh::fp_asm::avx2 {
namespace {

using core::two_to;

// These are the premises P1 and P2.
constexpr int least_radix = 30;
constexpr int largest_radix = 49;
constexpr int spare_bits = 7;

Digits digits_with(const mpz_class& p, int radix) {
  // Orup's multiple of p needs no multiplication for a quotient digit. It is p itself if that ends in enough
  // ones.
  const mpz_class m = p * core::inverse_modulo(-p, two_to(radix));
  Digits digits{radix, (core::bit_length(m) + spare_bits + radix - 1) / radix,
                static_cast<int>(mpz_scan0(m.get_mpz_t(), 0)) / radix};
  mpz_class rest = m + 1;
  for (int j = 0; j < digits.count; ++j) {
    const mpz_class above = (rest + two_to(radix - 1)) >> radix;
    digits.m_plus_1.push_back(mpz_class(rest - (above << radix)).get_si());
    rest = above;
  }
  return digits;
}

/// The products of digits that the fullest column takes. All columns together take n times as many.
int column_products(const Digits& digits) { return 3 * digits.count - digits.zero_digits; }

/// Whether P3 holds, and P5 allows the product of two stored elements.
bool is_exact(const Digits& digits) {
  return column_products(digits) <= 1 << (52 - digits.radix) &&
         DigitBounds::least * DigitBounds::least <= DigitBounds::product_limit(digits);
}

}  // namespace

Bound DigitBounds::product_limit(const Digits& digits) {
  const double room = std::ldexp(1, 53 - digits.radix) - 1 - least * (digits.count - digits.zero_digits);
  return std::min(17.0, room / (2 * digits.count));
}

Digits digits_for(const mpz_class& p) {
  const auto products = [](const Digits& digits) { return digits.count * column_products(digits); };
  // The least radix is exact for every prime. Of equals the smallest wins, as it leaves the most room for
  // sums.
  Digits best = digits_with(p, least_radix);
  for (int radix = least_radix + 1; radix <= largest_radix; ++radix) {
    Digits other = digits_with(p, radix);
    if (is_exact(other) && products(other) < products(best)) best = std::move(other);
  }
  return best;
}

}  // namespace esidh::fp_asm::avx2
