#include "core/numbers/secret_fraction.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace esidh::core {
namespace {

/// Arithmetic modulo any public number, by GMP's functions for secrets. All their memory is on the stack.
class Ring {
 public:
  explicit Ring(const mpz_class& modulus)
      : modulus_(to_limbs(modulus)), limbs_(static_cast<mp_size_t>(mpz_size(modulus.get_mpz_t()))) {
    if (std::max(mpn_sec_mul_itch(limbs_, limbs_), mpn_sec_div_r_itch(2 * limbs_, limbs_)) > scratch_limbs)
      throw std::logic_error("this GMP needs more scratch space");
  }

  /// ab + c, for operands that have no more limbs than the modulus.
  [[nodiscard]] Limbs product(const Limbs& a, const Limbs& b, const Limbs& c = {}) const {
    std::array<Limb, scratch_limbs> scratch;
    std::array<Limb, 2 * max_limbs> whole;
    std::array<Limb, 2 * max_limbs> addend{};
    std::copy_n(c.begin(), limbs_, addend.begin());
    mpn_sec_mul(whole.data(), a.data(), limbs_, b.data(), limbs_, scratch.data());
    mpn_cnd_add_n(1, whole.data(), whole.data(), addend.data(), 2 * limbs_);
    mpn_sec_div_r(whole.data(), 2 * limbs_, modulus_.data(), limbs_, scratch.data());
    Limbs result{};
    std::copy_n(whole.begin(), limbs_, result.begin());
    return result;
  }

 private:
  static constexpr mp_size_t scratch_limbs = 8 * max_limbs;

  Limbs modulus_;
  mp_size_t limbs_;
};

__attribute__((noinline)) void compute(const SecretFraction& fraction, std::span<std::uint8_t> out,
                                       std::span<const std::uint8_t> bytes) {
  const mpz_class modulus = fraction.degree.value();
  const Ring ring(modulus);
  Limbs m;
  read_limbs(m, bytes);
  Limbs result = ring.product(to_limbs(fraction.d), m, to_limbs(fraction.b));
  // z = -mc is nilpotent, so 1/(1 - z) = (1 + z)(1 + z^2)(1 + z^4)...
  Limbs z = ring.product(to_limbs((modulus - fraction.c) % modulus), m);
  const int exponent = std::ranges::max(fraction.degree.powers, {}, &PrimePower::exponent).exponent;
  for (int reached = 1; reached < exponent; reached *= 2) {
    if (reached > 1) z = ring.product(z, z);
    result = ring.product(result, z, result);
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
