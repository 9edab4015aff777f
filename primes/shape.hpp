#pragma once

#include <gmpxx.h>

#include <string>
#include <string_view>
#include <vector>

namespace esidh::primes {

/// How a number p suits 64-bit Montgomery arithmetic.
struct WordShape {
  explicit WordShape(const mpz_class& p);

  int bits;
  int limbs;              ///< The eSIDH paper's N.
  int two;                ///< The power of 2 in p + 1.
  int gamma;              ///< The zero limbs of p + 1.
  int spare_bits;         ///< Unused in the top limb.
  int limb_products = 0;  ///< In one multiplication in Fp2, as our routines would do it.
};

/// A positive number of at most max_bits bits, written as people write them. Throws Error.
mpz_class read_number(std::string_view expression);

/// Proved primes whose form is near that of n: another power of 2, a small cofactor, or slightly other
/// exponents, the nearest first. The effort is bounded, so an n of about 3,000 bits or more gets none.
std::vector<std::string> nearest_primes(const mpz_class& n);

}  // namespace esidh::primes
