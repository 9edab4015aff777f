#pragma once

#include <gmpxx.h>

#include <string>
#include <vector>

#include "core/fp_asm/kernels.hpp"

// Public integers. Everything here takes variable time.

namespace esidh::core {

struct PrimePower {
  int ell = 0;
  int exponent = 0;

  [[nodiscard]] mpz_class value() const;
  bool operator==(const PrimePower&) const = default;
};

/// n = cofactor times the powers, which are in ascending order.
struct Factored {
  std::vector<PrimePower> powers;
  mpz_class cofactor = 1;

  [[nodiscard]] mpz_class value() const;
  /// Written like "2^320*3^94*5^67*7".
  [[nodiscard]] std::string to_string() const;
};

/// Takes the primes up to `max_ell` out of a positive integer.
Factored factor_small(const mpz_class& n, int max_ell);

std::vector<int> primes_up_to(int bound);

/// From 0 to modulus - 1, for any n.
mpz_class residue(const mpz_class& n, const mpz_class& modulus);
/// 0 if there is none.
mpz_class inverse_modulo(const mpz_class& n, const mpz_class& modulus);

/// 0 for 0.
int bit_length(const mpz_class& n);

/// The limbs of a non-negative integer that fits.
fp_asm::Limbs to_limbs(const mpz_class& n);
mpz_class from_limbs(const fp_asm::Limb* limbs, int count);

}  // namespace esidh::core
