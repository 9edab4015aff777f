// The Edwards hybrid paper's tables of single operations: 1 and 6 are counted, and 2, 3 and 5 share one run.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "bench/measure/operation_rig.hpp"
#include "core/fp_asm/backends.hpp"
#include "protocol/setting.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/published/edwards.hpp"
#include "reproduce/readings.hpp"

namespace esidh::reproduce {
namespace {

namespace paper = published::edwards;

/// Such as "6M + 2S + 3a + 3s".
std::string written(const paper::Count& count) {
  std::vector<std::string> terms;
  for (const auto& [times, letter] : {std::pair{count.invert, 'I'},
                                      {count.mul, 'M'},
                                      {count.sqr, 'S'},
                                      {count.add, 'a'},
                                      {count.sub, 's'}}) {
    if (times > 0) terms.push_back(fmt::format("{}{}", times, letter));
  }
  return terms.empty() ? "none" : fmt::format("{}", fmt::join(terms, " + "));
}

/// A row for each operation and model: the paper's count, then that of the programs that run.
void count_table(Sheet& table, std::span<const paper::CountRow> rows, std::span<const Model> models) {
  std::deque<bench::OperationRig> rigs;
  for (const Model model : models)
    rigs.emplace_back(protocol::setting_of(Parameters::load(paper::sets.back()), model), Backend::portable);
  table.labels = 2;
  table.headings = {"Operation", "Model", "Published", "I", "M", "S", "a + s", "Verdict"};
  for (const auto& [label, operations, counts] : rows) {
    for (std::size_t model = 0; model < models.size(); ++model) {
      core::FieldCounts ours;
      for (const std::string_view name : operations) {
        if (!name.empty()) ours += rigs[model].counts(std::string(name));
      }
      const paper::Count& theirs = counts.at(model);
      const bool same = ours.mul == theirs.mul && ours.sqr == theirs.sqr && ours.invert == theirs.invert;
      table.rows.push_back(
          {std::string(label), std::string(to_string(models[model])), written(theirs),
           counted_cell(ours.invert), counted_cell(ours.mul), counted_cell(ours.sqr), counted_cell(ours.add),
           table.verdict_on_constant(fmt::format("{} {}", label, to_string(models[model])), same)});
    }
  }
  table.notes = {"Operations in Fp2. A count is reproduced if our I, M and S are the published ones."};
  table.remarks = {
      "Ours are counted in the compiled programs for p751. I, M, S, a and s are inversions, multiplications, "
      "squarings, additions and subtractions.",
      "A ladder's step is a doubling and an addition. Our Montgomery step has 1M more than the paper counts: "
      "the ladder runs from the lowest bit, so its difference is projective."};
}

void edwards_table1(Lab& /*lab*/, Sheet& table) {
  count_table(table, paper::table1, std::span(paper::models).first(2));
  table.remarks.emplace_back("Our Montgomery j-invariant is another formula, with 1M in place of 1S.");
}

void edwards_table6(Lab& /*lab*/, Sheet& table) {
  count_table(table, paper::table6, paper::table6_models);
  table.remarks.insert(
      table.remarks.end(),
      {"The paper charges the Edwards ladder's 13M + 4S to edwards-montgomery-ladder, whose ladder is "
       "Montgomery's.",
       "The hybrid's isogeny formulas take Edwards points and give Montgomery points, so each call converts "
       "its input. We add the paper's 1a + 1s for that to its counts. Curves need no conversion here."});
}

/// The one run of single operations.
const bench::Results& operation_run(Lab& lab) {
  bench::Request request{.job = bench::Job::operation,
                         .sets = {Parameters::load(paper::sets[0]), Parameters::load(paper::sets[1])},
                         .backends = {fp_asm::scalar_backend()},
                         .models = {paper::table5_models.begin(), paper::table5_models.end()},
                         .operations = {"multiply_4"},
                         .rounds = 300,
                         .budget = bench::Seconds(6)};
  for (const paper::Table2Row& row : paper::table2) request.operations.emplace_back(row.operation);
  for (const paper::Table3Row& row : paper::table3) request.operations.emplace_back(row.operation);
  return lab.run("edwards-operations", request);
}

void edwards_table2(Lab& lab, Sheet& table) {
  const bench::Results& run = operation_run(lab);
  const paper::Table2Row& product = paper::table2[2];
  table.head_claims({"Set", "Operation"}, {"ns"});
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    const std::string name(paper::sets.at(set));
    for (const auto& [label, operation, cycles] : paper::table2) {
      const Reading ours = operation_in(run, name, operation);
      table.rows.push_back({name, std::string(label), time_cell(ours)});
      if (operation == product.operation) continue;
      table.add_claim({fmt::format("{} {}", name, label), 1.0 * cycles.at(set) / product.cycles.at(set),
                       time_ratio(ours, operation_in(run, name, product.operation))});
    }
  }
  table.notes = {"A ratio is the time over that of a multiplication; ns is our median time."};
  table.remarks = {
      "The paper counts cycles on a Skylake, so ratios are compared. Our sums stay unreduced, and our "
      "inversion is Bernstein and Yang's."};
}

void edwards_table3(Lab& lab, Sheet& table) {
  const bench::Results& run = operation_run(lab);
  table.head_claims({"Set", "Operation"}, {"ns"});
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    const std::string name(paper::sets.at(set));
    for (const auto& [label, operation, cycles] : paper::table3) {
      const Reading montgomery = operation_in(run, name, operation);
      table.rows.push_back({name, std::string(label), time_cell(montgomery)});
      table.add_claim({fmt::format("{} {}", name, label), 1.0 * cycles[1].at(set) / cycles[0].at(set),
                       time_ratio(operation_in(run, name, operation, Model::edwards), montgomery)});
    }
  }
  table.notes = {"ns: our median time on a Montgomery curve. A ratio is the Edwards time over that."};
  table.remarks = {
      "Our Montgomery get_3_isog has fewer additions than the paper's, which leaves the Edwards one little "
      "to save."};
}

void edwards_table5(Lab& lab, Sheet& table) {
  const bench::Results& run = operation_run(lab);
  table.head_claims({"Set", "Party", "Model"});
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    const std::string name(paper::sets.at(set));
    for (const auto& [party, degree, printed] : paper::table5) {
      for (std::size_t column = 0; column < printed.size(); ++column) {
        const Model model = paper::table5_models.at(column);
        table.rows.push_back({name, std::string(party), std::string(to_string(model))});
        table.add_claim({fmt::format("{} {}, {}", name, party, to_string(model)), printed.at(column).at(set),
                         time_ratio(operation_in(run, name, fmt::format("evaluate_{}", degree), model),
                                    operation_in(run, name, fmt::format("multiply_{}", degree), model))});
      }
    }
  }
  table.notes = {
      "The time of an isogeny evaluation over that of a multiplication by its degree, 4 or 3, which decides "
      "the strategy."};
  table.remarks = {
      "`esidh plan --strategy --model NAME` prints each model's own strategy.",
      "For Alice on Edwards curves the paper's section 4.2 has 0.74, which agrees with neither its Table 3 "
      "nor this table."};
}

}  // namespace

std::vector<Reproduction> edwards_operation_tables() {
  return {{"edwards-1", "Edwards Table 1: the formulas' counts on both curves", edwards_table1},
          {"edwards-2", "Edwards Table 2: operations in Fp2", edwards_table2},
          {"edwards-3", "Edwards Table 3: point and isogeny operations on both curves", edwards_table3},
          {"edwards-5", "Edwards Table 5: an evaluation against a multiplication", edwards_table5},
          {"edwards-6", "Edwards Table 6: the counts of the mixed models", edwards_table6}};
}

}  // namespace esidh::reproduce
