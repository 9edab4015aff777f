#include "core/numbers/secret_fraction.hpp"

#include <algorithm>

namespace esidh::core {
namespace {

/// Arithmetic modulo any public number, by additions alone: a fraction takes only about twenty products.
class Ring {
 public:
  explicit Ring(const mpz_class& modulus)
      : modulus_(to_limbs(modulus)), bits_(bit_length(modulus)), limbs_(bits_ / 64 + 1) {}

  /// a += b & mask.
  void add(Limbs& a, const Limbs& b, Limb mask = ~Limb{0}) const {
    Limbs less;
    Limb carry = 0;
    Limb borrow = 0;
    for (int i = 0; i < limbs_; ++i) {
      const WideLimb sum = WideLimb{a[i]} + (b[i] & mask) + carry;
      a[i] = static_cast<Limb>(sum);
      carry = static_cast<Limb>(sum >> 64);
      const WideLimb difference = WideLimb{a[i]} - modulus_[i] - borrow;
      less[i] = static_cast<Limb>(difference);
      borrow = static_cast<Limb>(difference >> 127);
    }
    select(a.data(), a.data(), less.data(), mask_of(borrow), limbs_);
  }

  [[nodiscard]] Limbs product(const Limbs& a, const Limbs& b) const {
    Limbs result{};
    for (int bit = bits_ - 1; bit >= 0; --bit) {
      add(result, result);
      add(result, a, mask_of((b[bit / 64] >> (bit % 64)) & 1));
    }
    return result;
  }

 private:
  Limbs modulus_;
  int bits_;
  int limbs_;
};

__attribute__((noinline)) void compute(const SecretFraction& fraction, std::span<std::uint8_t> out,
                                       std::span<const std::uint8_t> bytes) {
  const mpz_class modulus = fraction.degree.value();
  const Ring ring(modulus);
  Limbs m;
  read_limbs(m, bytes);
  Limbs result = ring.product(to_limbs(fraction.d), m);
  ring.add(result, to_limbs(fraction.b));
  // z = -mc is nilpotent, so 1/(1 - z) = (1 + z)(1 + z^2)(1 + z^4)...
  Limbs z = ring.product(to_limbs((modulus - fraction.c) % modulus), m);
  const int exponent = std::ranges::max(fraction.degree.powers, {}, &PrimePower::exponent).exponent;
  for (int reached = 1; reached < exponent; reached *= 2) {
    if (reached > 1) z = ring.product(z, z);
    ring.add(result, ring.product(result, z));
  }
  for (std::size_t i = 0; i < out.size(); ++i)
    out[i] = static_cast<std::uint8_t>(result[i / 8] >> (8 * (i % 8)));
}

}  // namespace

void SecretFraction::apply(std::span<std::uint8_t> out, std::span<const std::uint8_t> m) const {
  compute(*this, out, m);
  wipe_stack();
}

}  // namespace esidh::core
