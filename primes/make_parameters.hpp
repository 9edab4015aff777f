#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <vector>

#include "esidh/parameters.hpp"

namespace esidh::primes {

struct Wishes {
  /// Default: like "p765-1a2b3c", after the bit length and a residue of p and the degrees.
  std::string name{};
  // For these two, see default_degrees().
  std::optional<mpz_class> alice_degree{};
  std::optional<mpz_class> bob_degree{};
};

/// A set on the curve y^2 = x^3 + 6x^2 + x, with the first bases that the points x = i, 1 + i, 2 + i, ...
/// give. The same arguments always give the same set. Throws Error.
Parameters make_parameters(const mpz_class& p, const Wishes& wishes);

/// One line for each way in which a set leaves small primes of p + 1 out of its degrees, with the option of
/// `params make` that takes them in. A further line says if p + 1 is too lopsided for an exchange.
std::vector<std::string> unused_parts(const Parameters& set);

}  // namespace esidh::primes
