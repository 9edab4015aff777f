#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

// This folder is no back end. It holds what the back ends share whose lanes have 64 bits, at any width.

namespace esidh::fp_asm::lanes {

inline constexpr int most_lanes = 8;

/// How a part of an element is cut up: it is the sum of x_j 2^(r j) for j below n, with digits x_j of either
/// sign. Arithmetic is modulo a multiple M of p, in Montgomery form with R = 2^(r n).
struct Digits {
  int radix = 0;                         ///< r.
  int count = 0;                         ///< n.
  int zero_digits = 0;                   ///< The lowest z digits of M + 1 are zero.
  std::vector<std::int64_t> m_plus_1{};  ///< The digits of M + 1.

  [[nodiscard]] mpz_class modulus() const {
    mpz_class value = 0;
    for (int j = count - 1; j >= 0; --j) value = (value << radix) + m_plus_1[j];
    return value - 1;
  }
  /// The products of digits in one reduction.
  [[nodiscard]] int reduction_products() const { return count * (count - zero_digits); }
};

/// No element has a larger bound than this.
inline constexpr int largest_bound = 16;

}  // namespace esidh::fp_asm::lanes
