#include "esidh/detail/builtin_costs.hpp"

#include "core/inversion.hpp"

namespace esidh::detail {
namespace {

using strategies::Op;
using strategies::Time;

/// Picoseconds, fitted to `esidh plan --calibrate` on an AMD Zen 3 at about 3 GHz.
struct KernelPrices {
  Time word_product;  ///< One limb times one limb, added in.
  Time mul_limb;      ///< The rest of a multiplication, for each limb.
  Time sqr_limb;
  Time add_limb;
  Time reduce_limb;
  Time call;
};
constexpr KernelPrices generated_prices{330, 5300, 4600, 800, 1400, 1500};
constexpr KernelPrices portable_prices{900, 9000, 6000, 2500, 3500, 4000};

constexpr Time division_batch = 200'000;
constexpr Time division_batch_limb = 13'000;
constexpr Time look_up_limb = 420;  // The tables come from the last-level cache.

}  // namespace

WordProducts word_products(const fp_asm::Modulus& modulus) {
  const Time n = modulus.limbs;
  const Time reductions = 2 * Time{modulus.rows()} * (n - modulus.zero_limbs);
  return {3 * n * n + reductions, 2 * n * n + reductions};
}

strategies::CostModel builtin_costs(const Operations& operations, Backend backend) {
  const fp_asm::Modulus& modulus = operations.field().kernels().modulus;
  const KernelPrices& price = backend == Backend::adx ? generated_prices : portable_prices;
  const Time n = modulus.limbs;
  const Time mul = word_products(modulus).mul * price.word_product + n * price.mul_limb + price.call;
  const Time sqr = word_products(modulus).sqr * price.word_product + n * price.sqr_limb + price.call;
  const Time add = n * price.add_limb + price.call;
  const Time reduce = n * price.reduce_limb + price.call;
  const Time invert = core::inversion_batches(modulus) * (division_batch + n * division_batch_limb) + 2 * mul;

  strategies::CostModel costs;
  for (const auto& [key, program] : operations.programs()) {
    const auto [op, degree] = key;
    const core::FieldCounts& count = program.counts();
    Time cost =
        count.mul * mul + count.sqr * sqr + count.add * add + count.reduce * reduce + count.invert * invert;
    // A product in Fp is one of the two that make a square in Fp2.
    if (program.over() == core::Over::fp)
      cost = ((count.mul + count.sqr) * sqr + (count.add + 2) * add + count.reduce * reduce) / 2 +
             count.invert * invert;
    if (op == Op::ladder_add || op == Op::ladder_finish) cost += 3 * add;
    if (op == Op::comb_add || op == Op::comb_finish) {
      const auto entries =
          static_cast<Time>(core::PrimePower{degree, strategies::comb_width(degree)}.value().get_ui());
      cost += entries * 4 * n * look_up_limb;
    }
    costs.set(op, degree, cost);
  }
  costs.handoff = 120'000;
  costs.fetch = 40'000 + 3'000 * n;
  costs.phase_overhead = 3'000'000 + 15 * mul;
  costs.team_overhead = 8'000'000;
  return costs;
}

}  // namespace esidh::detail
