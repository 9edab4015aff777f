#include "core/fp_asm/modulus.hpp"

#include <stdexcept>

#include "core/fp_asm/bounds.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::fp_asm {

int headroom(const mpz_class& p, int limbs) {
  const mpz_class ratio = core::two_to(64 * limbs) / p;
  constexpr int cap = 1 << 24;
  return ratio > cap ? cap : static_cast<int>(ratio.get_si());
}

Modulus shape_of_prime(const mpz_class& p) {
  Modulus m;
  // A prime with fewer than two spare bits gets one more limb, and so the same lazy routines as all others.
  m.limbs = (core::bit_length(p) + 63) / 64;
  if (headroom(p, m.limbs) < Bounds::min_headroom) ++m.limbs;
  m.extra_row = headroom(p, m.limbs) < Bounds::ample_headroom;
  m.zero_limbs = static_cast<int>(mpz_scan0(p.get_mpz_t(), 0) / 64);
  return m;
}

Modulus modulus_for(const mpz_class& p) {
  if (p < 3 || p % 4 != 3 || core::bit_length(p) > core::max_prime_bits) {
    throw std::invalid_argument("a field needs a prime p = 3 mod 4 of at most 4096 bits");
  }
  Modulus m = shape_of_prime(p);
  m.p = core::to_limbs(p);
  m.p_plus_1 = core::to_limbs(p + 1);
  m.minus_inverse = core::to_limbs(core::inverse_modulo(-p, core::two_to(64)))[0];
  m.r_cubed = core::to_limbs(core::two_to(64 * 3 * m.rows()) % p);
  return m;
}

}  // namespace esidh::fp_asm
