// MULX and ADX code, generated for the prime when a field opens.

#include "core/fp_asm/adx/generator.hpp"
#include "core/fp_asm/backends.hpp"
#include "core/fp_asm/cpu.hpp"

namespace esidh::fp_asm {

BackendRecord adx_record() {
  // These are fitted to `esidh plan --calibrate`.
  static constexpr LimbPrices prices{
      .product = 330, .mul = 5300, .sqr = 4600, .add = 800, .reduce = 1400, .call = 1500};
  return {.id = Backend::adx,
          .name = "adx",
          .needs = "BMI2 and ADX",
          .runs_here = [] { return cpu_features().has_mulx_and_adx(); },
          .prices = [](const mpz_class& p) { return prices.for_prime(p); },
          .fill = adx::generate_routines};
}

}  // namespace esidh::fp_asm
