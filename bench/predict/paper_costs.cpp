#include "bench/predict/paper_costs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "bench/predict/paper_cycles.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "protocol/loaded_parameters.hpp"

namespace esidh::bench {
namespace {

using strategies::Op;
using strategies::Time;

mpz_class prime_in_table(std::string_view set) { return protocol::set_of(Parameters::load(set)).prime(); }

/// The table's set with this prime, or else the first of those that are nearest to it in size.
const std::string_view* nearest_in_table(const mpz_class& prime) {
  return std::ranges::min_element(published::table3_sets, {}, [&](std::string_view set) {
    const mpz_class p = prime_in_table(set);
    return p == prime ? -1 : std::abs(core::bit_length(p) - core::bit_length(prime));
  });
}

}  // namespace

engine::Costs paper_costs(const engine::Operations& operations, Model model) {
  if (model != Model::montgomery)
    support::fail_input(
        "the eSIDH paper has only the Montgomery model's costs; leave out --model or --costs");
  const core::Field& field = operations.field();
  const std::string_view* const set = nearest_in_table(field.prime());
  const mpz_class its_prime = prime_in_table(*set);
  const Time own_products = fp_asm::limb_products(field.routines().modulus).mul;
  const Time its_products = fp_asm::limb_products(fp_asm::modulus_for(its_prime)).mul;
  // This gives 0 for an operation that the table lacks.
  const auto cycles = [&](std::string_view operation) -> Time {
    const auto* const row = std::ranges::find(published::table3, operation, &published::Table3Row::operation);
    if (row == published::table3.end()) return 0;
    return row->cycles.at(set - published::table3_sets.begin()) * own_products / its_products;
  };
  const Time doubling = cycles("multiply_2");
  engine::Costs costs{engine::unpriced(operations), "the eSIDH paper's Table 3 (published, Skylake)",
                      "Mcycles", 1e6};
  if (its_prime != field.prime()) costs.source += fmt::format(", scaled from its {}", *set);
  costs.model.full_pack = 1;
  for (const auto& [key, program] : operations.programs()) {
    const auto [op, degree] = key;
    if (engine::record_of(op).is_packed) continue;
    const Time isogeny = cycles(fmt::format("isogeny_{}", degree));
    Time cost = 0;
    if (op == Op::ladder_double || op == Op::ladder_add) cost = doubling;  // The paper's Remark 2.
    if (op == Op::multiply || op == Op::multiply_first) {
      cost = degree == 4 ? 2 * doubling : cycles(engine::operation_name(Op::multiply, degree));
    }
    if (op == Op::evaluate) cost = cycles(engine::operation_name(op, degree));
    if (op == Op::construct) cost = isogeny;
    const bool paid_by_construct = op == Op::codomain && isogeny > 0;
    if (cost == 0 && !paid_by_construct) {
      const core::FieldCounts& count = program.counts();
      cost =
          count.mul * cycles("fp2_mul") + count.sqr * cycles("fp2_sqr") + count.invert * cycles("fp2_invert");
    }
    if (program.over() == core::Over::fp)
      cost = (program.counts().mul + program.counts().sqr) * cycles("fp2_sqr") / 2;
    costs.model.set(op, degree, cost);
  }
  return costs;
}

}  // namespace esidh::bench
