#pragma once

#include "core/fp_asm/avx2/generator.hpp"
#include "core/fp_asm/prices.hpp"

namespace esidh::fp_asm::avx2 {

/// These are fitted to `esidh bench --operations`.
inline Prices prices_for(const Digits& digits) {
  const std::int64_t n = digits.count;
  const std::int64_t product = 395 * n * n + 550 * n;
  // With few zero digits, each digit of the quotient waits for the one before.
  const std::int64_t reduction =
      395 * n * (n - digits.zero_digits) + (digits.zero_digits < group ? 9000 : 3900) * n + 17000;
  const std::int64_t squares = product + reduction;
  const std::int64_t four = 3 * product + 2 * reduction - 10000;
  return {.mul = {0, squares + 13000, squares + product, four, four},
          .sqr = {0, squares, squares, 2 * squares, 2 * squares},
          .add = 350 * n + 3500,
          .reduce = 700 * n + 7000,
          .from_table = 4000 * n};
}

}  // namespace esidh::fp_asm::avx2
