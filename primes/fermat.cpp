#include "primes/fermat.hpp"

#include "core/field.hpp"
#include "core/fp_asm/generator.hpp"
#include "core/integers.hpp"

namespace esidh::primes {
namespace {

/// Whether 2^(n + 1) = 4. Every value stays below 2n.
bool passes_on_kernels(const fp_asm::Kernels& kernels, const mpz_class& n) {
  const int limbs = kernels.modulus.limbs;
  const mpz_class radix = mpz_class(1) << (64UL * limbs);
  const fp_asm::Limbs& exponent = kernels.modulus.p_plus_1;
  const fp_asm::Limbs two_n = core::to_limbs(2 * n);
  std::array<fp_asm::Limbs, 2> values{core::to_limbs(2 * radix % n), {}};
  fp_asm::Limb* power = values[0].data();
  fp_asm::Limb* next = values[1].data();
  for (int bit = core::bit_length(n + 1) - 2; bit >= 0; --bit) {
    kernels.fp.sqr(next, power, nullptr, nullptr, kernels);
    std::swap(power, next);
    if ((exponent[bit / 64] >> (bit % 64) & 1) == 0) continue;
    kernels.fp.add(power, power, power, nullptr, kernels);
    kernels.fp.reduce(power, power, nullptr, two_n.data(), kernels);
  }
  return (core::from_limbs(power, limbs) - 4 * radix) % n == 0;
}

}  // namespace

bool FermatTest::passes(const mpz_class& n) {
  if (n <= 2) return n == 2;
  if (core::Field::best_backend() == core::Backend::adx && core::bit_length(n) <= core::Field::max_bits &&
      mpz_scan0(n.get_mpz_t(), 0) >= 64) {
    fp_asm::Modulus modulus = core::Field::modulus_for(n);
    modulus.extra_row = false;
    const auto [entry, is_new] = by_shape_.try_emplace({modulus.limbs, modulus.zero_limbs});
    auto& [kernels, code] = entry->second;
    kernels.modulus = modulus;
    if (is_new) code = fp_asm::generate_kernels(kernels, fp_asm::Binding::shape);
    if (code) return passes_on_kernels(kernels, n);
  }
  mpz_class power = 2;
  mpz_powm(power.get_mpz_t(), power.get_mpz_t(), mpz_class(n - 1).get_mpz_t(), n.get_mpz_t());
  return power == 1;
}

}  // namespace esidh::primes
