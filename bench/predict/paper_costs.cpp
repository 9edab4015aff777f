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

/// One column of the table, as it applies to a prime.
class PublishedColumn {
 public:
  explicit PublishedColumn(const core::Field& field)
      : own_products_(fp_asm::limb_products(field.routines().modulus).mul) {
    int least_distance = 0;
    for (std::size_t i = 0; i < published::table3_sets.size(); ++i) {
      const mpz_class p = protocol::set_of(Parameters::load(published::table3_sets[i])).prime();
      const int distance =
          p == field.prime() ? -1 : std::abs(core::bit_length(p) - core::bit_length(field.prime()));
      if (i > 0 && distance >= least_distance) continue;
      least_distance = distance;
      index_ = i;
      table_products_ = fp_asm::limb_products(fp_asm::modulus_for(p)).mul;
    }
    exact_ = least_distance < 0;
  }

  /// Gives 0 if the table lacks the operation.
  [[nodiscard]] Time cycles(std::string_view operation) const {
    const auto* const row = std::find_if(published::table3.begin(), published::table3.end(),
                                         [&](const auto& each) { return each.operation == operation; });
    return row == published::table3.end() ? 0 : row->cycles[index_] * own_products_ / table_products_;
  }

  [[nodiscard]] std::string source() const {
    const std::string table = "the eSIDH paper's Table 3 (published, Skylake)";
    return exact_ ? table : fmt::format("{}, scaled from its {}", table, published::table3_sets[index_]);
  }

 private:
  Time own_products_;
  Time table_products_ = 1;
  std::size_t index_ = 0;
  bool exact_ = false;
};

}  // namespace

engine::Costs paper_costs(const engine::Operations& operations, Model model) {
  if (model != Model::montgomery)
    support::fail_input(
        "the eSIDH paper has only the Montgomery model's costs; leave out --model or --costs");
  const PublishedColumn column(operations.field());
  const Time doubling = column.cycles("multiply_2");
  engine::Costs costs{engine::unpriced(operations), column.source(), "Mcycles", 1e6};
  costs.model.full_pack = 1;
  for (const auto& [key, program] : operations.programs()) {
    const auto [op, degree] = key;
    if (engine::record_of(op).is_packed) continue;
    const Time isogeny = column.cycles(fmt::format("isogeny_{}", degree));
    Time cost = 0;
    if (op == Op::ladder_double || op == Op::ladder_add) cost = doubling;  // The paper's Remark 2.
    if (op == Op::multiply || op == Op::multiply_first) {
      cost = degree == 4 ? 2 * doubling : column.cycles(engine::operation_name(Op::multiply, degree));
    }
    if (op == Op::evaluate) cost = column.cycles(engine::operation_name(op, degree));
    if (op == Op::construct) cost = isogeny;
    const bool paid_by_construct = op == Op::codomain && isogeny > 0;
    if (cost == 0 && !paid_by_construct) {
      const core::FieldCounts& count = program.counts();
      cost = count.mul * column.cycles("fp2_mul") + count.sqr * column.cycles("fp2_sqr") +
             count.invert * column.cycles("fp2_invert");
    }
    if (program.over() == core::Over::fp)
      cost = (program.counts().mul + program.counts().sqr) * column.cycles("fp2_sqr") / 2;
    costs.model.set(op, degree, cost);
  }
  return costs;
}

}  // namespace esidh::bench
