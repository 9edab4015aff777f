#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "core/fp_asm/avx2/digits.hpp"
#include "core/fp_asm/ifma/digits.hpp"
#include "tests/core/support.hpp"

namespace esidh::core {

using Stored = std::vector<Limb>;

/// The elements of avx2 or ifma as digits, with what GMP makes of them and what "within a bound" means there.
class LaneRig {
 public:
  LaneRig(const mpz_class& p, Backend backend)
      : field(p, backend, /*batches=*/true),
        in_doubles_(backend == Backend::avx2),
        digits_(in_doubles_ ? fp_asm::avx2::digits_for(p) : fp_asm::ifma::digits_for(p)) {}

  [[nodiscard]] Bound least() const { return field.form().stored_bound(1); }
  /// The largest bound, in 64ths, that two operands may both have.
  [[nodiscard]] Bound largest(Opcode opcode) const {
    Bound bound = 1;
    while (field.form().admit(opcode, bound + 1.0 / 64, bound + 1.0 / 64)) bound += 1.0 / 64;
    return bound;
  }

  /// With the digits, and the value, as large as the bound allows: of one sign, which makes the sums largest,
  /// or at random.
  Stored extreme(Bound bound, int pattern) {
    Stored stored(field.working_limbs());
    for (int part = 0; part < 2; ++part) {
      const int sign = (pattern >> part & 1) != 0 ? -1 : 1;
      const auto scaled = [&](const mpz_class& size) -> mpz_class {
        if (pattern < 4) return sign * size;
        return (dice_.roll(3) - 1) * (pattern > 5 ? dice_.below(size + 1) : size);
      };
      mpz_class rest = in_doubles_ ? largest_value(bound) : scaled(largest_value(bound));
      for (int j = 0; j < digits_.count; ++j) {
        const int weight = digits_.radix * j;
        mpz_class digit;
        if (in_doubles_) {
          digit = scaled(std::min<mpz_class>(largest_digit(bound), rest >> weight));
          rest -= abs(digit) << weight;
        } else {
          // Each digit is far above the radix, and the next one makes up for that.
          const mpz_class base = two_to(digits_.radix);
          digit = j + 1 == digits_.count
                      ? rest
                      : residue(rest, base) + scaled(largest_digit(bound) / base - 1) * base;
          rest = (rest - digit) / base;
        }
        stored[2 * j + part] =
            in_doubles_ ? std::bit_cast<Limb>(digit.get_d()) : static_cast<Limb>(digit.get_si());
      }
    }
    return stored;
  }

  /// Expects the element to be within the bound.
  [[nodiscard]] Number number(const Limb* stored, Bound bound) const {
    std::array<mpz_class, 2> parts;
    for (int part = 0; part < 2; ++part) {
      for (int j = digits_.count - 1; j >= 0; --j) {
        const Limb bits = stored[2 * j + part];
        const mpz_class digit =
            in_doubles_ ? mpz_class(std::bit_cast<double>(bits)) : mpz_class(static_cast<long>(bits));
        EXPECT_TRUE(abs(digit) <= largest_digit(bound) &&
                    (!in_doubles_ || digit == std::bit_cast<double>(bits)));
        parts.at(part) = (parts.at(part) << digits_.radix) + digit;
      }
      EXPECT_LE(abs(parts.at(part)), largest_value(bound));
    }
    return Number(field.prime(), parts[0], parts[1]) * over_radix_;
  }

  const Field field;

 private:
  [[nodiscard]] mpz_class largest_value(Bound bound) const {
    return m_ * static_cast<int>(bound * (in_doubles_ ? 64 : 96)) / 64;
  }
  [[nodiscard]] mpz_class largest_digit(Bound bound) const {
    return in_doubles_ ? std::ldexp(bound / 2, digits_.radix)
                       : std::ldexp(bound * (6 * digits_.count + 2), 52);
  }

  bool in_doubles_;
  fp_asm::lanes::Digits digits_;
  mpz_class m_ = digits_.modulus();
  Number over_radix_ = inverse(Number(field.prime(), two_to(digits_.radix* digits_.count)));
  Dice dice_;
};

}  // namespace esidh::core
