#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/numbers/limbs.hpp"

// Public integers. Everything here takes variable time.

namespace esidh::core {

/// The largest prime in the degree of an isogeny.
inline constexpr int max_ell = 1 << 17;
/// A small prime is at most this. Its isogenies have straight code in every curve model, and combs and
/// compression have tables for it.
inline constexpr int max_small_ell = 127;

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

/// real + imaginary i, as public integers.
struct Gaussian {
  mpz_class real;
  mpz_class imaginary;

  bool operator==(const Gaussian&) const = default;
};

/// Takes the primes up to `largest` out of a positive integer.
Factored factor_small(const mpz_class& n, int largest = max_small_ell);
/// The same for every prime that a degree can have.
inline Factored factor_smooth(const mpz_class& n) { return factor_small(n, max_ell); }
inline bool are_small(const std::vector<PrimePower>& powers) {
  return std::ranges::all_of(powers, [](const PrimePower& power) { return power.ell <= max_small_ell; });
}
/// (p + 1)/order: what takes any point of a supersingular curve into the torsion of that order.
inline Factored cofactor_of(const mpz_class& p, const mpz_class& order = 1) {
  return factor_small((p + 1) / order);
}

/// Whether the points of this order lie on the twist of a curve with (p + 1)^2 points, which has (p - 1)^2.
inline bool is_on_twist(const mpz_class& p, const mpz_class& order) { return (p + 1) % order != 0; }

std::vector<int> primes_up_to(int bound);

inline mpz_class two_to(int exponent) { return mpz_class(1) << exponent; }
/// The residue from 0 to modulus - 1, for any n.
mpz_class residue(const mpz_class& n, const mpz_class& modulus);
/// Returns 0 if there is no inverse.
mpz_class inverse_modulo(const mpz_class& n, const mpz_class& modulus);

/// The length of 0 is 0.
int bit_length(const mpz_class& n);

/// The limbs of a non-negative integer that fits.
Limbs to_limbs(const mpz_class& n);
mpz_class from_limbs(const Limb* limbs, int count);

}  // namespace esidh::core
