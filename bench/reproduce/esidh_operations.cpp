// The eSIDH paper's Table 3.

#include <fmt/core.h>

#include <deque>

#include "bench/measure/operation_rig.hpp"
#include "bench/published/esidh.hpp"
#include "bench/reproduce/catalogue.hpp"
#include "bench/reproduce/readings.hpp"
#include "esidh/detail/machine.hpp"

namespace esidh::bench {
namespace {

using published::table3_sets;

std::string job_name(std::size_t set, const published::Table3Row& row) {
  return fmt::format("{}/{}", table3_sets.at(set), row.operation);
}

void table3(Lab& lab, Table& table) {
  std::deque<OperationRig> rigs;
  std::vector<Job> jobs;
  for (std::size_t set = 0; set < table3_sets.size(); ++set) {
    const OperationRig& rig =
        rigs.emplace_back(detail::shape_of(Parameters::load(table3_sets.at(set))), detail::scalar_backend());
    for (const published::Table3Row& row : published::table3) {
      if (row.cycles.at(set) > 0) jobs.push_back({job_name(set, row), rig.named(row.operation).repeat});
    }
  }
  const Timings& timings = lab.time("esidh-operations", jobs, Seconds(6));

  table.headings = {"Operation", "SIDH", "Cycles",         "ns",        "eSIDH",
                    "Cycles",    "ns",   "Gain published", "Gain ours", "Verdict"};
  const published::Table3Row& product = published::table3[1];
  for (const std::size_t sidh : {0, 2}) {
    const std::size_t extended = sidh + 1;
    for (const published::Table3Row& row : published::table3) {
      std::vector<Cell>& cells = table.rows.emplace_back(1, std::string(row.label));
      for (const std::size_t set : {sidh, extended}) {
        cells.emplace_back(std::string(table3_sets.at(set)));
        if (row.cycles.at(set) == 0) {
          cells.resize(cells.size() + 2);
          continue;
        }
        const Samples ours = timings.at(job_name(set, row));
        cells.push_back(published_cell(row.cycles.at(set), 0));
        cells.emplace_back(tenth_percentile(ours) / 1000, 0, Source::measured);
        if (set == 3) {
          table.pairings.push_back({fmt::format("{}, over a product", row.label),
                                    1.0 * row.cycles.at(set) / product.cycles.at(set),
                                    measured_ratio(ours, timings.at(job_name(set, product)))});
        }
      }
      if (row.cycles.at(sidh) > 0) {
        const double claimed = 1.0 * row.cycles.at(sidh) / row.cycles.at(extended);
        const Cell gain =
            measured_ratio(timings.at(job_name(sidh, row)), timings.at(job_name(extended, row)));
        cells.insert(cells.end(), {published_cell(claimed, 3), gain, verdict_on_ratio(claimed, gain)});
      }
      cells.resize(table.headings.size());
    }
  }
  table.notes = {
      "Cycles are the paper's, on a Skylake. Nanoseconds are ours: the tenth percentile of interleaved "
      "rounds. They are "
      "not comparable, so the claim tested is the gain: the SIDH prime's time over the eSIDH prime's.",
      "Our inversion is Bernstein and Yang's, and our 5-isogeny evaluation takes 5M + 5S. p443 and p765 have "
      "few spare "
      "bits, so our reduction takes one more row for them, which offsets most of p765's extra zero limb.",
      ratio_rule};
}

}  // namespace

std::vector<Reproduction> esidh_operation_tables() {
  return {{"esidh-3", "eSIDH Table 3: field and isogeny operations", table3}};
}

}  // namespace esidh::bench
