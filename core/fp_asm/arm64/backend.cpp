// MUL and UMULH code for AArch64, generated for the prime's shape when a field opens.

#include "core/fp_asm/arm64/generator.hpp"
#include "core/fp_asm/backends.hpp"

namespace esidh::fp_asm {

BackendRecord arm64_record() {
  // These are estimates, since no ARM CPU has been timed: the routines' instructions at 110 ps each, which is
  // three in a cycle.
  static constexpr LimbPrices prices{
      .product = 440, .mul = 3800, .sqr = 2300, .add = 700, .reduce = 900, .call = 1500};
  BackendRecord record{
      .id = Backend::arm64,
      .name = "arm64",
      .needs = "AArch64 and a build with VIXL",
      .runs_here = [] { return false; },
      .prices = [](const mpz_class& p) { return prices.for_prime(p); },
      .fill = [](Routines&, Binding) { return std::shared_ptr<const void>(); },
      // Its routines have no loops, so a longer prime would outgrow the caches and the frame.
      .max_bits = 1536};
#ifdef ESIDH_WITH_ARM64
  record.runs_here = [] { return true; };
  record.fill = arm64::generate_routines;
#endif
  return record;
}

}  // namespace esidh::fp_asm
