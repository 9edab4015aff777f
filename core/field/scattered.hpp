#pragma once

#include <array>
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

  /// It allocates nothing.
  Fp2 next_var() {
    const mpz_class& p = field_.prime();
    const std::uint64_t bound = p.fits_ulong_p() ? p.get_ui() : word_prime;
    Encoding bytes{};
    for (const std::size_t part : {0, 1}) {
      std::uint64_t word = generator_.below(bound);
      for (std::size_t at = part * field_.bytes(); word != 0; word >>= 8) bytes.at(at++) = word & 0xff;
    }
    Fp2 element(field_);
    field_.decode_var(element.data(), bytes.data(), 2);
    return element;
  }

 private:
  using Encoding = std::array<std::uint8_t, 2 * sizeof(Limbs)>;

  /// This is the largest prime that fits a word.
  static constexpr std::uint64_t word_prime = std::numeric_limits<std::uint64_t>::max() - 58;

  static std::uint64_t digest_var(const Fp2& seed) {
    Encoding bytes{};
    seed.field().encode(bytes.data(), seed.data(), 2);
    std::uint64_t digest = 0;
    for (std::size_t at = 0; at < 2 * seed.field().bytes(); ++at)
      digest = support::Generator(digest ^ bytes.at(at)).below(word_prime);
    return digest;
  }

  const Field& field_;
  support::Generator generator_;
};

}  // namespace esidh::core
