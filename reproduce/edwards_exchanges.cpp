// The Edwards hybrid paper's Tables 4 and 7, which share one run, and its claim that the hybrid gains 1%.

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "bench/predict/forecast.hpp"
#include "core/fp_asm/backends.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "protocol/setting.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/published/edwards.hpp"
#include "reproduce/readings.hpp"

namespace esidh::reproduce {
namespace {

namespace paper = published::edwards;

/// As in the paper, key generation runs a ladder: the graph schedule's combs are the same in every model.
constexpr Schedule papers_schedule = Schedule::per_curve;
constexpr paper::PerSet<double> gain_seconds{8, 16};

/// On one core and on 64-bit limbs, like the paper's code.
bench::Request model_request(std::vector<Parameters> sets, std::vector<Model> models, double seconds) {
  return {.sets = std::move(sets),
          .schedules = {papers_schedule},
          .backends = {fp_asm::scalar_backend()},
          .models = std::move(models),
          .cores = {1},
          .budget = bench::Seconds(seconds)};
}

void model_table(Lab& lab, Sheet& table, std::span<const paper::PerSet<paper::PhaseTimes>> kilocycles) {
  const bench::Results& run = lab.run(
      "edwards-models", model_request({Parameters::load(paper::sets[0]), Parameters::load(paper::sets[1])},
                                      {paper::models.begin(), paper::models.end()}, 15));
  table.head_claims({"Set", "Model", "Phase"});
  table.notes = {
      "The time over that of I, on Montgomery curves. II is edwards, III edwards-montgomery-ladder and IV "
      "hybrid. The phases are grouped with their total."};
  table.remarks = {"Each model runs on one core, with the per-curve schedule and its own strategies."};
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    const std::string_view name = paper::sets.at(set);
    const Reading first = exchange_in(run, name, "sidh", papers_schedule, 1);
    table.remarks[0] +=
        fmt::format(" I takes {} thousand Skylake cycles on {} in the paper, and {:.2f} ms here.",
                    kilocycles[0].at(set).back(), name, first.median_ms());
    for (std::size_t model = 1; model < kilocycles.size(); ++model) {
      const Reading ours = exchange_in(run, name, "sidh", papers_schedule, 1, paper::models.at(model));
      const std::string numeral(paper::numerals.at(model));
      paper::PhaseTimes times = kilocycles[model].at(set);
      const int sum = std::accumulate(times.begin(), times.end() - 1, 0);
      if (sum != times.back()) {
        table.remarks.push_back(
            fmt::format("The paper prints {} as the total of {} on {}; we take the sum of its phases.",
                        std::exchange(times.back(), sum), numeral, name));
      }
      for (int phase = 0; phase <= whole_exchange; ++phase) {
        table.rows.push_back({std::string(name), numeral, phase_heading(phase)});
        const double claimed = 1.0 * times.at(phase) / kilocycles[0].at(set).at(phase);
        const Evidence evidence = time_ratio(ours.in(phase), first.in(phase));
        if (paper::models.at(model) == Model::hybrid) {
          table.add_figures(published_cell(claimed, 3), cell_of(evidence, 3), "see edwards-gain");
        } else {
          const auto label = [&](int part) {
            return fmt::format("{} {}, {}", name, numeral, phase_heading(part));
          };
          table.add_claim({label(phase), claimed, evidence, Sense::cost, label(whole_exchange)});
        }
      }
    }
  }
}

core::FieldCounts exchange_counts(const Parameters& set, Model model) {
  const protocol::CompiledSetting operations(protocol::setting_of(set, model), fp_asm::scalar_backend());
  const Options options{.cores = 1, .schedule = papers_schedule};
  return bench::figures_of(bench::forecast(operations.setting(), options, engine::builtin_costs(operations)),
                           operations)
      .back()
      .field;
}

/// Nothing else runs between the two models' samples, which narrows the interval below that of Table 7.
void gain_table(Lab& lab, Sheet& table) {
  table.head_claims({"Set"});
  table.notes = {
      "The hybrid's speed-up over Montgomery's exchange, on one core. Counted in Fp2, the hybrid has"};
  for (std::size_t index = 0; index < paper::sets.size(); ++index) {
    const Parameters set = Parameters::load(paper::sets.at(index));
    const bench::Results& run =
        lab.run("edwards-gain-" + set.name(),
                model_request({set}, {Model::montgomery, Model::hybrid}, gain_seconds.at(index)));
    table.rows.push_back({set.name()});
    table.add_claim(
        {.label = "The hybrid on " + set.name(),
         .published = 100 / (100 - paper::hybrid_gain_percent.at(index)),
         .ours = time_ratio(exchange_in(run, set.name(), "sidh", papers_schedule, 1),
                            exchange_in(run, set.name(), "sidh", papers_schedule, 1, Model::hybrid)),
         .sense = Sense::speedup,
         .assertion = Assertion::direction});
    const core::FieldCounts plain = exchange_counts(set, Model::montgomery);
    const core::FieldCounts hybrid = exchange_counts(set, Model::hybrid);
    table.notes[0] +=
        fmt::format(" {:+}M {:+}S {:+}a on {}{}", hybrid.mul - plain.mul, hybrid.sqr - plain.sqr,
                    hybrid.add - plain.add, set.name(), index == 0 ? ", and" : ".");
  }
  table.remarks = {
      "Both have the per-curve schedule. The paper puts its gain down to additions saved in get_3_isog and "
      "eval_4_isog. With "
      "the conversion of its input, the hybrid's evaluation has more additions than "
      "Montgomery's, and our get_3_isog is the same in both."};
}

}  // namespace

std::vector<Reproduction> edwards_exchange_tables() {
  return {{"edwards-4", "Edwards Table 4: SIDH on Montgomery and on Edwards curves",
           [](Lab& lab, Sheet& table) { model_table(lab, table, paper::table4); }},
          {"edwards-7", "Edwards Table 7: the four implementations",
           [](Lab& lab, Sheet& table) { model_table(lab, table, paper::table7); }},
          {"edwards-gain", "Edwards section 5.2: is the hybrid 1% faster?", gain_table}};
}

}  // namespace esidh::reproduce
