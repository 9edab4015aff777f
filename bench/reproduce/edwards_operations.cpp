// The Edwards hybrid paper's tables of single operations: 1 and 6 are counted, and 2, 3 and 5 share one run.

#include <fmt/format.h>

#include <deque>

#include "bench/measure/operation_rig.hpp"
#include "bench/published/edwards.hpp"
#include "bench/reproduce/catalogue.hpp"
#include "bench/reproduce/readings.hpp"
#include "esidh/detail/machine.hpp"

namespace esidh::bench {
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
template <class Rows>
void count_table(Table& table, const Rows& rows, std::span<const Model> models) {
  std::deque<OperationRig> rigs;
  for (const Model model : models)
    rigs.emplace_back(detail::shape_of(Parameters::load(paper::sets.back()), model), Backend::portable);
  table.headings = {"Operation", "Model", "Published", "I", "M", "S", "a + s", "Verdict"};
  for (const auto& [label, operations, counts] : rows) {
    for (std::size_t model = 0; model < models.size(); ++model) {
      core::FieldCounts ours;
      for (const std::string_view name : operations) {
        if (!name.empty()) ours += rigs[model].counts(std::string(name));
      }
      const paper::Count& theirs = counts.at(model);
      const bool same = ours.mul == theirs.mul && ours.sqr == theirs.sqr && ours.invert == theirs.invert;
      table.rows.push_back({std::string(label), std::string(to_string(models[model])), written(theirs),
                            counted_cell(ours.invert), counted_cell(ours.mul), counted_cell(ours.sqr),
                            counted_cell(ours.add), same ? reproduced : not_reproduced});
    }
  }
  table.notes = {
      "Ours are counted in the compiled programs for p751. I, M, S, a and s are inversions, multiplications, "
      "squarings, additions and subtractions in Fp2. Rule: a count is reproduced if I, M and S are equal.",
      "A ladder's step is a doubling and an addition. Our Montgomery step has 1M more than the paper counts: "
      "the ladder runs from the lowest bit, so its difference is projective."};
}

void edwards_table1(Lab& /*lab*/, Table& table) {
  count_table(table, paper::table1, std::span(paper::models).first(2));
  table.notes.emplace_back("Our Montgomery j-invariant is another formula, with 1M in place of 1S.");
}

void edwards_table6(Lab& /*lab*/, Table& table) {
  count_table(table, paper::table6, paper::table6_models);
  table.notes.insert(
      table.notes.end(),
      {"The paper charges the Edwards ladder's 13M + 4S to edwards-montgomery-ladder, whose ladder is "
       "Montgomery's.",
       "The hybrid's isogeny formulas take Edwards points and give Montgomery points, so each call converts "
       "its "
       "input. We add the paper's 1a + 1s for that to its counts. Curves need no conversion here."});
}

std::string job_name(std::size_t set, Model model, std::string_view operation) {
  return fmt::format("{}/{}/{}", paper::sets.at(set), to_string(model), operation);
}

/// The one run of single operations.
class OperationTimes {
 public:
  explicit OperationTimes(Lab& lab) {
    std::deque<OperationRig> rigs;
    std::vector<Job> jobs;
    for (std::size_t set = 0; set < paper::sets.size(); ++set) {
      for (const Model model : paper::table5_models) {
        const OperationRig& rig = rigs.emplace_back(
            detail::shape_of(Parameters::load(paper::sets.at(set)), model), detail::scalar_backend());
        const auto add = [&](std::string_view name) {
          jobs.push_back({job_name(set, model, name), rig.named(name).repeat});
        };
        add("multiply_4");
        for (const paper::Table3Row& row : paper::table3) add(row.operation);
        if (model != Model::montgomery) continue;
        for (const paper::Table2Row& row : paper::table2) add(row.operation);
      }
    }
    timings_ = &lab.time("edwards-operations", jobs, Seconds(3));
  }

  [[nodiscard]] Samples of(std::size_t set, Model model, std::string_view operation) const {
    return timings_->at(job_name(set, model, operation));
  }

 private:
  const Timings* timings_;
};

Cell nanoseconds(Samples picoseconds) { return {tenth_percentile(picoseconds) / 1000, 0, Source::measured}; }

/// Ends the last row with the two ratios and the verdict.
void add_ratio(Table& table, std::string label, double claimed, const Cell& ours) {
  table.rows.back().insert(table.rows.back().end(),
                           {published_cell(claimed, 3), ours, verdict_on_ratio(claimed, ours)});
  table.pairings.push_back({std::move(label), claimed, ours});
}

constexpr const char* units_note =
    "Cycles are the paper's, on a Skylake. Nanoseconds are ours: the tenth percentile of interleaved rounds. "
    "Only the ratios compare.";

void edwards_table2(Lab& lab, Table& table) {
  const OperationTimes times(lab);
  const paper::Table2Row& product = paper::table2[2];
  table.headings = {"Set", "Operation", "Cycles", "ns", "In M, published", "In M, ours", "Verdict"};
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    for (const auto& [label, operation, cycles] : paper::table2) {
      const Samples ours = times.of(set, Model::montgomery, operation);
      table.rows.push_back({std::string(paper::sets.at(set)), std::string(label),
                            published_cell(cycles.at(set), 0), nanoseconds(ours)});
      if (operation != product.operation) {
        add_ratio(table, fmt::format("{} {}", paper::sets.at(set), label),
                  1.0 * cycles.at(set) / product.cycles.at(set),
                  measured_ratio(ours, times.of(set, Model::montgomery, product.operation)));
      }
      table.rows.back().resize(table.headings.size());
    }
  }
  table.notes = {units_note, "Our sums stay unreduced, and our inversion is Bernstein and Yang's.",
                 ratio_rule};
}

void edwards_table3(Lab& lab, Table& table) {
  const OperationTimes times(lab);
  table.headings = {"Set", "Operation",       "Montgomery cycles", "ns",     "Edwards cycles",
                    "ns",  "Ratio published", "Ratio ours",        "Verdict"};
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    for (const auto& [label, operation, cycles] : paper::table3) {
      const Samples montgomery = times.of(set, Model::montgomery, operation);
      const Samples edwards = times.of(set, Model::edwards, operation);
      table.rows.push_back({std::string(paper::sets.at(set)), std::string(label),
                            published_cell(cycles[0].at(set), 0), nanoseconds(montgomery),
                            published_cell(cycles[1].at(set), 0), nanoseconds(edwards)});
      add_ratio(table, fmt::format("{} {}", paper::sets.at(set), label),
                1.0 * cycles[1].at(set) / cycles[0].at(set), measured_ratio(edwards, montgomery));
    }
  }
  table.notes = {units_note,
                 "A ratio is the Edwards time over the Montgomery time. Tables 1 and 6 have the counts.",
                 "Our Montgomery get_3_isog has fewer additions than the paper's, which leaves the Edwards "
                 "one little to save.",
                 ratio_rule};
}

void edwards_table5(Lab& lab, Table& table) {
  const OperationTimes times(lab);
  table.headings = {"Set", "Party", "Model", "Published", "Ours", "Verdict"};
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    for (const auto& [party, degree, ratios] : paper::table5) {
      for (std::size_t column = 0; column < ratios.size(); ++column) {
        const Model model = paper::table5_models.at(column);
        table.rows.push_back(
            {std::string(paper::sets.at(set)), std::string(party), std::string(to_string(model))});
        add_ratio(table, fmt::format("{} {}, {}", paper::sets.at(set), party, to_string(model)),
                  ratios.at(column).at(set),
                  measured_ratio(times.of(set, model, operation_name(strategies::Op::evaluate, degree)),
                                 times.of(set, model, operation_name(strategies::Op::multiply, degree))));
      }
    }
  }
  table.notes = {
      "The time of an isogeny evaluation over that of a multiplication by its degree, 4 or 3, which decides "
      "the "
      "strategy. `esidh plan --strategy --model NAME` prints each model's own.",
      "For Alice on Edwards curves the paper's section 4.2 has 0.74, which agrees with neither its Table 3 "
      "nor this table.",
      ratio_rule};
}

}  // namespace

std::vector<Reproduction> edwards_operation_tables() {
  return {{"edwards-1", "Edwards Table 1: the formulas' counts on both curves", edwards_table1},
          {"edwards-2", "Edwards Table 2: operations in Fp2", edwards_table2},
          {"edwards-3", "Edwards Table 3: point and isogeny operations on both curves", edwards_table3},
          {"edwards-5", "Edwards Table 5: an evaluation against a multiplication", edwards_table5},
          {"edwards-6", "Edwards Table 6: the counts of the mixed models", edwards_table6}};
}

}  // namespace esidh::bench
