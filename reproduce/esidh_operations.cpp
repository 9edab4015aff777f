// The eSIDH paper's Table 3.

#include <fmt/format.h>

#include "bench/predict/paper_cycles.hpp"
#include "core/fp_asm/backends.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/readings.hpp"

namespace esidh::reproduce {
namespace {

void table3(Lab& lab, Sheet& table) {
  using bench::published::table3_sets;
  bench::Request request{.job = bench::Job::operation,
                         .backends = {fp_asm::scalar_backend()},
                         .rounds = 500,
                         .budget = bench::Seconds(8)};
  for (const std::string_view set : table3_sets) request.sets.push_back(Parameters::load(set));
  for (const bench::published::Table3Row& row : bench::published::table3)
    request.operations.emplace_back(row.operation);
  const bench::Results& run = lab.run("esidh-operations", request);

  table.head_claims({"Set", "Operation"}, {"ns"});
  const bench::published::Table3Row& product = bench::published::table3[1];
  for (const std::size_t extended : {1, 3}) {
    const std::size_t sidh = extended - 1;
    for (const bench::published::Table3Row& row : bench::published::table3) {
      const std::string_view set = table3_sets.at(extended);
      const Reading ours = operation_in(run, set, row.operation);
      const bool in_both = row.cycles.at(sidh) > 0;
      const std::string name = fmt::format("{}{}", row.label, in_both ? "" : ", in M");
      table.rows.push_back({std::string(set), name, time_cell(ours)});
      const std::string label = fmt::format("{} {}", set, name);
      if (in_both) {
        // A product contains the reduction, and an operation on points is made of products.
        const bool stands_alone = row.operation.starts_with("fp2_");
        table.add_claim({label, 1.0 * row.cycles.at(sidh) / row.cycles.at(extended),
                         time_ratio(operation_in(run, table3_sets.at(sidh), row.operation), ours),
                         Sense::speedup, stands_alone ? label : fmt::format("{} {}", set, product.label)});
      } else {
        table.add_claim({label, 1.0 * row.cycles.at(extended) / product.cycles.at(extended),
                         time_ratio(ours, operation_in(run, set, product.operation))});
        table.pairings.pop_back();  // It would dwarf the speed-ups in the figure.
      }
    }
  }
  table.notes = {
      "Speed-ups of p443 over p434 and of p765 over p751; degree 5 is in products of Fp2. The reduction and "
      "degrees 2 to 4 are grouped with the product."};
  table.remarks = {
      "ns is our median time. The paper counts cycles on a Skylake, so ratios are compared. The SIDH primes "
      "have no operations of degree 5.",
      "Our inversion is Bernstein and Yang's, and our 5-isogeny evaluation takes 5M + 5S. p443 and p765 have "
      "few spare bits, so our reduction takes one more row for them, which offsets most of p765's extra zero "
      "limb. Their sums must also be reduced sooner, which slows the making of an isogeny."};
}

}  // namespace

std::vector<Reproduction> esidh_operation_tables() {
  return {{"esidh-3", "eSIDH Table 3: field and isogeny operations", table3}};
}

}  // namespace esidh::reproduce
