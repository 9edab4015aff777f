// CLN16's Table 1 and the counts of its strategies, which need no clock.

#include <fmt/format.h>

#include "bench/measure/operation_rig.hpp"
#include "protocol/exchange_plan.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/published/cln16.hpp"
#include "reproduce/readings.hpp"
#include "strategies/plans/simulator.hpp"

namespace esidh::reproduce {
namespace {

using strategies::Op;

void subroutine_table(Lab& /*lab*/, Sheet& table) {
  const bench::OperationRig rig(protocol::setting_of(Parameters::load("p751-cln16")), Backend::portable);
  table.headings = {"Function"};
  for (const char* unit : {"M", "S", "a", "I"}) {
    for (const char* source : {", paper", ", ours"}) table.headings.push_back(unit + std::string(source));
  }
  for (const published::cln16::Subroutine& row : published::cln16::table1) {
    core::FieldCounts ours;
    for (const std::string_view name : row.operations) {
      if (!name.empty()) ours += rig.counts(std::string(name));
    }
    std::vector<render::Cell>& cells = table.rows.emplace_back(1, std::string(row.name));
    for (const auto& [printed, counted] :
         {std::pair{row.mul, ours.mul}, {row.sqr, ours.sqr}, {row.add, ours.add}, {row.invert, ours.invert}})
      cells.insert(cells.end(), {published_cell(printed), counted_cell(counted)});
  }
  table.notes = {
      "Ours are the later and cheaper formulas of SIKE. xDBLADD, LADDER and secret_pt compute in Fp."};
  table.remarks = {
      "Ours are counted from the compiled programs. Our LADDER multiplies by the curve's constant, and our "
      "xADD "
      "takes a projective difference.",
      "distort_and_diff has no counterpart, since the parameter file holds x(P - Q). Nor has get_A: our "
      "curve stays projective."};
}

void add_strategy(Sheet& table, const char* name, const std::array<published::cln16::Counts, 4>& printed,
                  bool optimal) {
  const protocol::Setting setting = protocol::setting_of(Parameters::load("p751-cln16"));
  strategies::CostModel costs;
  for (const int party : {0, 1}) {
    const int degree = party == 0 ? 4 : 3;
    for (const Op op : {Op::multiply, Op::multiply_first})
      costs.set(op, degree, published::cln16::multiplication_cost.at(party));
    // The multiplication-based strategy is the one with the fewest evaluations.
    costs.set(Op::evaluate, degree, optimal ? published::cln16::evaluation_cost.at(party) : 100'000'000);
  }
  protocol::ExchangePlanner planner(setting, costs, Schedule::per_curve);
  for (const bench::Phase phase : bench::phases) {
    published::cln16::Counts ours{0, 0};
    for (const auto& [key, count] :
         count_operations(planner.plan(protocol::phases[phase], Variant::sidh, 1).graph)) {
      if (key.first == Op::multiply || key.first == Op::multiply_first) ours.multiplications += count;
      if (key.first == Op::evaluate || key.first == Op::first_evaluate) ours.evaluations += count;
    }
    const auto [multiplications, evaluations] = printed[phase];
    const bool same =
        ours.multiplications == multiplications && ours.evaluations + (optimal ? 0 : 1) == evaluations;
    table.rows.push_back({name, phase_heading(phase), published_cell(multiplications),
                          counted_cell(ours.multiplications), published_cell(evaluations),
                          counted_cell(ours.evaluations),
                          table.verdict_on_constant(fmt::format("{} {}", name, phase_heading(phase)), same)});
  }
}

void strategy_table(Lab& /*lab*/, Sheet& table) {
  table.headings = {"Strategy", "Phase", "mul, paper", "mul, ours", "eval, paper", "eval, ours", "Verdict"};
  add_strategy(table, "optimal", published::cln16::optimal, true);
  add_strategy(table, "multiplication-based", published::cln16::multiplication_based, false);
  table.notes = {
      "Multiplications and evaluations. The paper's multiplication-based strategy has one evaluation that "
      "nothing reads."};
  table.remarks = {
      "Ours are counted from the tasks of p751-cln16's verified plans, "
      "made with the paper's relative costs. Evaluations include those of the first 4-isogeny. Rule: both "
      "counts are equal.",
      "The paper's multiplication-based algorithms evaluate the kernel's generator once more, onto the last "
      "curve, where nothing reads it. Our plans leave that out, and the rule allows for it."};
}

}  // namespace

std::vector<Reproduction> cln16_count_tables() {
  return {{"cln16-1", "CLN16 Table 1: the subroutines", subroutine_table},
          {"cln16-strategies", "CLN16 section 6: multiplications and evaluations", strategy_table}};
}

}  // namespace esidh::reproduce
