#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>

#include "esidh/parameters.hpp"

namespace esidh::primes {

/// The exponent of the power of 2 nearest to Bob's degree, and at least 2.
int balancing_exponent(const mpz_class& bob_degree);

struct Wishes {
  /// Default: like "p765-1a2b3c", after the bit length and a residue of p and the degrees.
  std::string name{};
  std::optional<mpz_class> alice_degree{};  ///< Default: the power of 2 in p + 1 that best balances Bob's.
  /// Default: the largest power of an odd prime up to 127 in p + 1, times the next unless that is so much
  /// shorter that it looks like a cofactor.
  std::optional<mpz_class> bob_degree{};
};

/// A set on the curve y^2 = x^3 + 6x^2 + x, with the first bases that the points x = i, 1 + i, 2 + i, ...
/// give. The same arguments always give the same set. Throws Error.
Parameters make_parameters(const mpz_class& p, const Wishes& wishes);

}  // namespace esidh::primes
