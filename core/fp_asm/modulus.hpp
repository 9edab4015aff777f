#pragma once

#include <gmpxx.h>

#include "core/numbers/limbs.hpp"

namespace esidh::fp_asm {

using core::Limb;
using core::Limbs;
using core::max_limbs;

/// What a back end needs to know about p. Below, W = 2^(64 limbs), and R = 2^(64 rows()).
struct Modulus {
  int limbs = 0;
  int zero_limbs = 0;  ///< Low limbs of p + 1 that are zero.
  /// One more row of Montgomery reduction than there are limbs. Where spare bits are few, this brings a
  /// product back to just above p for less than conditional subtractions would cost.
  bool extra_row = false;
  Limbs p{};
  Limbs p_plus_1{};
  Limb minus_inverse = 0;  ///< -1/p mod 2^64.
  Limbs r_cubed{};         ///< R^3 mod p.

  [[nodiscard]] int rows() const { return limbs + (extra_row ? 1 : 0); }
};

/// W/p, rounded down, and capped where more makes no difference.
int headroom(const mpz_class& p, int limbs);
/// The limbs, zero limbs and rows of reduction for a number of any size. The constants stay zero.
Modulus shape_of_prime(const mpz_class& p);
/// The same with the constants. Throws std::invalid_argument unless a field can have this prime.
Modulus modulus_for(const mpz_class& p);

}  // namespace esidh::fp_asm
