#pragma once

#include <cstdint>
#include <limits>

#include "core/field/element.hpp"
#include "support/generator.hpp"

namespace esidh::core {

/// An endless sequence of public elements that looks random, and is the same on every machine.
///
/// A search should try these, and not elements on a line such as i, 1 + i, 2 + i. The differences along such
/// a line lie in Fp and so are all squares, and some curves and polynomials defeat every element of it.
class Scattered {
 public:
  explicit Scattered(const Field& field) : field_(field) {}
  /// The sequence depends on the seed, but by no equation over the field that could be solved for it.
  explicit Scattered(const Fp2& seed) : field_(seed.field()), generator_(digest_var(seed)) {}

  Fp2 next_var() { return fp2_var(field_, {generator_.below(word_prime), generator_.below(word_prime)}); }

 private:
  /// This is the largest prime that fits a word.
  static constexpr std::uint64_t word_prime = std::numeric_limits<std::uint64_t>::max() - 58;

  static std::uint64_t digest_var(const Fp2& seed) {
    const Gaussian parts = to_gaussian_var(seed);
    const std::uint64_t of_real = mpz_fdiv_ui(parts.real.get_mpz_t(), word_prime);
    return support::Generator(of_real).below(word_prime) ^
           mpz_fdiv_ui(parts.imaginary.get_mpz_t(), word_prime);
  }

  const Field& field_;
  support::Generator generator_;
};

}  // namespace esidh::core
