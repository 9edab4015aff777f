#include "engine/operations/builtin_costs.hpp"

#include "core/field/inversion.hpp"
#include "core/torsion/comb.hpp"

namespace esidh::engine {
namespace {

using strategies::Time;

// These are picoseconds on the scale of fp_asm::Prices, fitted to `esidh plan --calibrate`.
constexpr Time division_batch = 160'000;
constexpr Time division_batch_limb = 13'000;
constexpr Time look_up_limb = 420;  // The tables come from the last-level cache.
/// The lines of a long value cross together, so each further point's length adds only so many thousandths of
/// a fetch.
constexpr Time further_fetch_share = 250;

/// The price of moving an element into the working form or out of it. That is a product, which changes its
/// Montgomery factor, and cutting it into digits.
Time conversion_cost(const core::Field& field) {
  return field.form().in_lanes() ? field.form().prices().from_table + builtin_scalar_cost(field, {.sqr = 1})
                                 : 0;
}

/// The price of one run, where its products in Fp2 and their sums have the price `in_form`.
Time formula_cost(const core::Field& field, const core::Program& program, Time in_form) {
  const core::FieldCounts& count = program.counts();
  const Time inversions = builtin_scalar_cost(field, {.invert = count.invert});
  if (program.over() == core::Over::fp) {
    // A product in Fp is one of the two that make a square in Fp2. Two more additions stand for the swap.
    const core::FieldCounts twice{.sqr = count.mul + count.sqr, .add = count.add + 2, .reduce = count.reduce};
    return builtin_scalar_cost(field, twice) / 2 + inversions;
  }
  return in_form + inversions + 2 * count.invert * conversion_cost(field);
}

Time choice_cost(const core::Field& field, Choice choice, int degree) {
  if (choice == Choice::ladder_pair || choice == Choice::ladder_result)
    return builtin_scalar_cost(field, {.add = 3});
  if (choice != Choice::comb_entry) return 0;
  const Time entries =
      core::Comb::Windows{.ell = degree, .digits = 0, .width = strategies::comb_width(degree)}.row_entries();
  return entries * 4 * field.limbs() * look_up_limb + 2 * field.form().prices().from_table;
}

}  // namespace

Time builtin_scalar_cost(const core::Field& field, const core::FieldCounts& counts) {
  const fp_asm::Prices& prices = field.scalar_prices();
  const Time batch = division_batch + field.limbs() * division_batch_limb;
  const Time invert = core::inversion_batches(field.routines().modulus) * batch + 2 * prices.mul;
  return counts.mul * prices.mul + counts.sqr * prices.sqr + counts.add * prices.add +
         counts.reduce * prices.reduce + counts.invert * invert;
}

strategies::CostModel unpriced(const Operations& operations) {
  strategies::CostModel costs;
  costs.full_pack = operations.full_pack();
  const auto point = static_cast<Time>(operations.field().working_limbs(core::point_elements));
  for (const auto& [key, program] : operations.programs()) {
    costs.set_storage(key.first, record_of(key.first).storage);
    if (const auto limbs = static_cast<Time>(program.result_limbs()); limbs > point)
      costs.fetch_shares[key] = 1000 + further_fetch_share * (limbs - point) / point;
  }
  for (const auto& [key, codes] : operations.packs()) {
    const auto [host, degree] = key;
    Time alone = operations.program(host, degree).price(1);
    for (const core::Program::Code& code : codes) {
      alone += operations.program(strategies::guest_of(host), degree).price(1);
      // What the secret picks takes as long in a pack.
      const Time choices = choice_cost(operations.field(), record_of(host).choice, degree) *
                           (strategies::guest_of(host) == host ? 2 + std::ssize(costs.pack_shares[key]) : 1);
      costs.pack_shares[key].push_back(1000 * (code->price + choices) / (alone + choices));
    }
  }
  return costs;
}

strategies::CostModel builtin_costs(const Operations& operations) {
  const core::Field& field = operations.field();
  strategies::CostModel costs = unpriced(operations);
  if (field.batch_items() > 1) costs.full_pack = 1;
  for (const auto& [key, program] : operations.programs()) {
    const auto [op, degree] = key;
    const OperationRecord& record = record_of(op);
    const int together = record.is_packed ? costs.full_pack : 1;
    const Time in_form = program.batch_code() ? program.batch_code()->price / field.batch_items()
                                              : program.price(together) / together;
    costs.set(op, degree,
              choice_cost(field, record.choice, degree) + formula_cost(field, program, in_form) +
                  (record.converts_result ? core::point_elements * conversion_cost(field) : 0));
  }
  costs.handoff = 120'000;
  costs.fetch = 40'000 + 1'500 * static_cast<Time>(field.working_limbs());
  costs.phase_overhead = 3'000'000 + builtin_scalar_cost(field, {.mul = 15}) + 8 * conversion_cost(field);
  costs.team_overhead = 8'000'000;
  costs.fork = 1'000'000;
  return costs;
}

}  // namespace esidh::engine
