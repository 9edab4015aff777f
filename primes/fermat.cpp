#include "primes/fermat.hpp"

#include "core/fp_asm/backends.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::primes {
namespace {

/// Longer numbers are left to GMP. This bound is a choice, and not a measured crossing of the two speeds.
constexpr int longest_on_routines = 1536;

/// Whether 2^(n + 1) = 4. Every value stays below 2n.
bool passes_on_routines(const fp_asm::Routines& routines, const mpz_class& n) {
  const int limbs = routines.modulus.limbs;
  const mpz_class radix = mpz_class(1) << (64UL * limbs);
  const core::Limbs& exponent = routines.modulus.p_plus_1;
  const core::Limbs two_n = core::to_limbs(2 * n);
  std::array<core::Limbs, 2> values{core::to_limbs(2 * radix % n), {}};
  core::Limb* power = values[0].data();
  core::Limb* next = values[1].data();
  for (int bit = core::bit_length(n + 1) - 2; bit >= 0; --bit) {
    routines.fp.sqr(next, power, nullptr, nullptr, routines);
    std::swap(power, next);
    if ((exponent[bit / 64] >> (bit % 64) & 1) == 0) continue;
    routines.fp.add(power, power, power, nullptr, routines);
    routines.fp.reduce(power, power, nullptr, two_n.data(), routines);
  }
  return (core::from_limbs(power, limbs) - 4 * radix) % n == 0;
}

}  // namespace

bool FermatTest::passes(const mpz_class& n) {
  if (n <= 2) return n == 2;
  // GMP is faster than the portable routines.
  static const fp_asm::BackendRecord& backend = *fp_asm::find_backend(fp_asm::scalar_backend());
  if (backend.id != Backend::portable && core::bit_length(n) <= longest_on_routines &&
      mpz_scan0(n.get_mpz_t(), 0) >= 64) {
    fp_asm::Modulus modulus = fp_asm::modulus_for(n);
    modulus.extra_row = false;
    const auto [entry, is_new] = by_shape_.try_emplace({modulus.limbs, modulus.zero_limbs});
    auto& [routines, code] = entry->second;
    routines.modulus = modulus;
    if (is_new) code = backend.fill(routines, fp_asm::Binding::shape);
    if (code) return passes_on_routines(routines, n);
  }
  mpz_class power = 2;
  mpz_powm(power.get_mpz_t(), power.get_mpz_t(), mpz_class(n - 1).get_mpz_t(), n.get_mpz_t());
  return power == 1;
}

}  // namespace esidh::primes
