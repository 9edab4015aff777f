#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/fp_asm/digit_form.hpp"

// This folder is no back end. It holds what avx2 and ifma share: both have four lanes of 64 bits.

namespace esidh::fp_asm::lanes {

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

/// The stack frame of a formula has 7 rows and at most 4 more of sums. A row is twice as long as an element.
inline constexpr std::size_t frame_bytes_per_limb = std::size_t{11} * 2 * sizeof(Limb);

/// No element is beyond this many times M.
inline constexpr int largest_multiple = 16;

/// A working form whose digits are of the type `Digit`. In memory, an element of Fp2 has its two parts'
/// digits side by side. A back end adds the bounds.
template <class Digit>
class Form : public DigitForm {
 public:
  Form(Backend id, const mpz_class& p, const Routines& scalar, Digits digits,
       std::shared_ptr<const FormulaCompiler> compiler)
      : DigitForm(*find_backend(id), p, scalar, 2 * digits.count, digits.radix * digits.count),
        digits_(std::move(digits)),
        compiler_(std::move(compiler)) {}

  /// Each digit comes out from -2^(r - 1) up to 2^(r - 1).
  void from_table(Limb* out, const Limb* entry) const final {
    const int length = entry_limbs();
    const int radix = digits_.radix;
    const std::int64_t half = std::int64_t{1} << (radix - 1);
    for (int part = 0; part < 2; ++part, entry += length) {
      const auto limb = [&](int index) { return index < length ? entry[index] : 0; };
      std::int64_t carry = 0;
      for (int j = 0, bit = 0; j < digits_.count; ++j, bit += radix) {
        const Limb bits = limb(bit / 64) >> (bit % 64) | (limb(bit / 64 + 1) << 1) << (63 - bit % 64);
        const std::int64_t biased = static_cast<std::int64_t>(bits & (2 * half - 1)) + carry + half;
        carry = biased >> radix;
        out[2 * j + part] = std::bit_cast<Limb>(static_cast<Digit>((biased & (2 * half - 1)) - half));
      }
    }
  }

  [[nodiscard]] std::shared_ptr<const FormulaCode> compile(const Formula& formula) const final {
    return compiler_->compile(formula, *this);
  }

  void run_bare_products(std::size_t calls) const final { compiler_->run_bare_products(calls); }

 private:
  /// Adds 16 M, which leaves any value from 0 to 32 M < 2^54 p.
  void join(Wide& wide, const Limb* in, int part) const final {
    Limb* next = wide.data();
    __int128_t pending = -largest_multiple;
    int filled = 0;
    for (int j = 0; j < digits_.count; ++j) {
      const auto digit = static_cast<std::int64_t>(std::bit_cast<Digit>(in[2 * j + part]));
      pending += __int128_t{digit + largest_multiple * digits_.m_plus_1[j]} << filled;
      filled += digits_.radix;
      if (filled < 64) continue;
      *next++ = static_cast<Limb>(pending);
      pending >>= 64;
      filled -= 64;
    }
    *next = static_cast<Limb>(pending);
  }

  Digits digits_;
  std::shared_ptr<const FormulaCompiler> compiler_;
};

}  // namespace esidh::fp_asm::lanes
