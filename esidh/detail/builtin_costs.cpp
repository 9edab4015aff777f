#include "esidh/detail/builtin_costs.hpp"

#include "core/inversion.hpp"
#include "core/lanes.hpp"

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
constexpr Time unpack_digit = 2'000;

struct ScalarTimes {
  ScalarTimes(const fp_asm::Modulus& modulus, Backend backend) {
    const KernelPrices& price = backend == Backend::adx ? generated_prices : portable_prices;
    const Time n = modulus.limbs;
    mul = word_products(modulus).mul * price.word_product + n * price.mul_limb + price.call;
    sqr = word_products(modulus).sqr * price.word_product + n * price.sqr_limb + price.call;
    add = n * price.add_limb + price.call;
    reduce = n * price.reduce_limb + price.call;
    invert = core::inversion_batches(modulus) * (division_batch + n * division_batch_limb) + 2 * mul;
  }

  [[nodiscard]] Time of(const core::FieldCounts& count) const {
    return count.mul * mul + count.sqr * sqr + count.add * add + count.reduce * reduce +
           count.invert * invert;
  }

  Time mul, sqr, add, reduce, invert;
};

ScalarTimes scalar_times(const Operations& operations) {
  const core::Field& field = operations.field();
  return {field.kernels().modulus, field.lanes() != nullptr ? Backend::adx : operations.backend()};
}

}  // namespace

WordProducts word_products(const fp_asm::Modulus& modulus) {
  const Time n = modulus.limbs;
  const Time reduction = Time{modulus.rows()} * (n - modulus.zero_limbs);
  return {3 * n * n + 2 * reduction, 2 * n * n + 2 * reduction, reduction};
}

bool lanes_are_faster(const mpz_class& prime, Backend scalar) {
  // An exchange has about ten products and thirteen additions for five squares, and packs nearly all of them.
  const ScalarTimes plain(core::Field::modulus_for(prime), scalar);
  const fp_asm::LaneTimes lanes = fp_asm::avx2_times(core::Lanes::modulus_for(prime));
  const Time packed = (10 * lanes.mul[2] + 5 * lanes.sqr[2]) / 2 + 4 * lanes.add + 9 * lanes.reduce;
  return 108 * packed < 100 * (10 * plain.mul + 5 * plain.sqr + 13 * plain.add);
}

Time builtin_scalar_cost(const Operations& operations, const core::FieldCounts& counts) {
  return scalar_times(operations).of(counts);
}

strategies::CostModel builtin_costs(const Operations& operations) {
  const core::Field& field = operations.field();
  const Time n = field.limbs();
  const ScalarTimes scalar = scalar_times(operations);
  const auto [mul, sqr, add, reduce, invert] = scalar;
  // Changing representation: cutting an element into digits, after a product that changes its Montgomery
  // factor.
  const Time unpack = field.lanes() != nullptr ? static_cast<Time>(field.working_limbs()) * unpack_digit : 0;
  const Time convert = field.lanes() != nullptr ? unpack + sqr : 0;

  strategies::CostModel costs;
  for (const auto& [key, program] : operations.programs()) {
    const auto [op, degree] = key;
    const core::FieldCounts& count = program.counts();
    Time cost = scalar.of(count);
    if (program.in_lanes()) {
      const int together = op == Op::evaluate_packed ? 2 : 1;
      cost = program.lane_time(together) / together + count.invert * (invert + 2 * convert);
    }
    // A product in Fp is one of the two that make a square in Fp2.
    if (program.over() == core::Over::fp)
      cost = ((count.mul + count.sqr) * sqr + (count.add + 2) * add + count.reduce * reduce) / 2 +
             count.invert * invert;
    if (op == Op::base_kernel) cost += 2 * convert;
    if (op == Op::ladder_add || op == Op::ladder_finish) cost += 3 * add;
    if (op == Op::comb_add || op == Op::comb_finish) {
      const auto entries =
          static_cast<Time>(core::PrimePower{degree, strategies::comb_width(degree)}.value().get_ui());
      cost += entries * 4 * n * look_up_limb + 2 * unpack;
    }
    costs.set(op, degree, cost);
  }
  costs.handoff = 120'000;
  costs.fetch = 40'000 + 1'500 * static_cast<Time>(field.working_limbs());
  costs.phase_overhead = 3'000'000 + 15 * mul + 8 * convert;
  costs.team_overhead = 8'000'000;
  costs.fork = 1'000'000;
  return costs;
}

}  // namespace esidh::detail
