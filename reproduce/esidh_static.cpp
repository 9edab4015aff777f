// The eSIDH paper's Tables 1 and 2, which need no clock.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/predict/forecast.hpp"
#include "core/numbers/expression.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "protocol/setting.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/published/esidh.hpp"

namespace esidh::reproduce {
namespace {

using strategies::Op;

/// The xDBL of the tasks that make the kernel generators of an exchange, on the busiest core of each phase.
double scalar_multiplication_cost(const Parameters& set, std::string_view variant, int cores) {
  const protocol::CompiledSetting operations(protocol::setting_of(set), Backend::portable);
  Options options{.cores = cores, .schedule = Schedule::per_curve};
  options.set("variant", variant);
  double total = 0;
  for (const auto& [plan, timeline] :
       bench::forecast(operations.setting(), options, engine::builtin_costs(operations)).phases) {
    std::vector<double> by_core(cores);
    for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
      const strategies::Task& task = plan.graph.tasks[index];
      double& cost = by_core[plan.ordering.tasks[index].core];
      if (task.op == Op::ladder_double || task.op == Op::ladder_add) cost += 1;
      if (task.op == Op::multiply_first && task.curve < 0) {
        const core::FieldCounts& counts = operations.program(Op::multiply, task.degree).counts();
        cost += (counts.mul + counts.sqr) / 6.0;
      }
    }
    total += *std::max_element(by_core.begin(), by_core.end());
  }
  return total;
}

void table1(Lab& /*lab*/, Sheet& table) {
  table.headings = {"Variant",     "Set",     "Cores",           "xDBL",   "Sum in the text",
                    "In lambda/4", "Table 1", "Less the credit", "Verdict"};
  table.labels = 3;
  for (const published::Table1Row& row : published::table1) {
    const bool extended = row.variant != "sidh";
    const Parameters set = Parameters::load(extended ? "p765" : "p751");
    for (const int cores : {1, 2}) {
      const double xdbl = scalar_multiplication_cost(set, row.variant, cores);
      const double units = xdbl / (set.prime_bits() / 4.0);
      const render::Cell credited = counted_cell(units - (extended ? 2 : 0), 1);
      const int printed = row.printed.at(cores - 1);
      const bool agrees = std::abs(*credited.value - printed) <= 0.5;
      const std::string name = fmt::format("{}, k = {}", row.variant, cores);
      table.rows.push_back({std::string(row.variant), set.name(), std::to_string(cores), counted_cell(xdbl),
                            published_cell(row.itemised.at(cores - 1)), counted_cell(units, 1),
                            published_cell(printed), credited, table.verdict_on_constant(name, agrees)});
      table.pairings.push_back({name, static_cast<double>(printed), credited});
    }
  }
  table.notes = {
      "Each published cost is followed by our count. Table 1 is the sum in the paper's text, less a credit "
      "of 2 for eSIDH."};
  table.remarks = {
      "Counted from the tasks that the per-curve schedule runs to make the kernel generators of one "
      "exchange, on the busiest core of each phase. A ladder's doubling or addition is 1 xDBL; a tripling or "
      "quintupling of a cofactor is its multiplications and squarings over the 6 of a doubling. lambda is "
      "the bit length of p.",
      "The credit is for one multiplication by rC a round, which the paper takes as work that SIDH does "
      "inside its tree.",
      "Rule: an entry is reproduced if our count, less that credit, rounds to it."};
}

void table2(Lab& /*lab*/, Sheet& table) {
  table.headings = {"Set", "As printed", "N printed", "N", "gamma printed", "gamma", "Verdict"};
  table.notes = {"N is the 64-bit limbs of the prime, and gamma the zero limbs of p + 1."};
  table.remarks = {
      "Rule: a row is reproduced if the printed number is the set's prime, and N and gamma agree."};
  for (const published::Table2Row& row : published::table2) {
    const Parameters set = Parameters::load(row.set);
    const mpz_class p = protocol::setting_of(set).prime;
    const mpz_class printed = core::evaluate_expression(row.prime, core::max_prime_bits);
    const int limbs = (core::bit_length(p) + 63) / 64;
    const int gamma = fp_asm::modulus_for(p).zero_limbs;
    const bool agrees = printed == p && limbs == row.limbs && gamma == row.gamma;
    table.rows.push_back({set.name(), render::expression(row.prime), published_cell(row.limbs),
                          counted_cell(limbs), published_cell(row.gamma), counted_cell(gamma),
                          table.verdict_on_constant(set.name(), agrees)});
    if (mpz_probab_prime_p(printed.get_mpz_t(), 25) == 0)
      table.notes.push_back(fmt::format("{} is composite as printed; the prime is {}.", row.set,
                                        render::expression(set.prime())));
  }
}

}  // namespace

std::vector<Reproduction> esidh_static_tables() {
  return {{"esidh-1", "eSIDH Table 1: the cost of the scalar multiplications", table1},
          {"esidh-2", "eSIDH Table 2: the primes", table2}};
}

}  // namespace esidh::reproduce
