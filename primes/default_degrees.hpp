#pragma once

#include <gmpxx.h>

#include <array>
#include <optional>

namespace esidh::primes {

/// The exponent of the power of 2 nearest to Bob's degree, and at least 2.
int balancing_exponent(const mpz_class& bob_degree);

/// The power of 2 in p + 1 that comes nearest to that.
mpz_class even_degree(const mpz_class& p, const mpz_class& other);

/// The product of the longest odd prime powers of p + 1, as few as have this many bits. There is none if all
/// of them have fewer.
std::optional<mpz_class> odd_degree_reaching(const mpz_class& p, int bits);

/// Alice's degree and Bob's, for a prime p = 3 mod 4. One that is not given is chosen as docs/primes.md says,
/// and is 1 if the prime has nothing left for it.
std::array<mpz_class, 2> default_degrees(const mpz_class& p, const std::optional<mpz_class>& alice,
                                         const std::optional<mpz_class>& bob);

}  // namespace esidh::primes
