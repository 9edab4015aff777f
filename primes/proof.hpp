#pragma once

#include <gmpxx.h>

#include <string>
#include <vector>

#include "core/numbers/integers.hpp"

namespace esidh::primes {

struct Verdict {
  enum class Kind { composite, probable_prime, prime };
  Kind kind = Kind::composite;
  std::string reason;
};

/// Proves or refutes n, given some of the prime powers that divide n + 1 exactly.
///
/// A Lucas sequence shows that an element of norm 1 has an order that a known part F of n + 1 divides,
/// modulo every prime factor of n. Each factor is then 1 or -1 mod F, so F - 1 > sqrt(n) proves n prime
/// (Morrison's theorem). Where the known part is too small, the verdict is that of the Baillie-PSW test.
Verdict prove(const mpz_class& n, std::vector<core::PrimePower> known);

/// The same, with the prime factors of n + 1 up to about a million. Any integer will do.
Verdict prove(const mpz_class& n);

}  // namespace esidh::primes
