// The Edwards hybrid paper's Tables 4 and 7, which share one run, and its claim that the hybrid gains 1%.

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "bench/measure/lineup.hpp"
#include "bench/published/edwards.hpp"
#include "bench/reproduce/catalogue.hpp"
#include "bench/reproduce/readings.hpp"
#include "esidh/detail/errors.hpp"

namespace esidh::bench {
namespace {

namespace paper = published::edwards;

/// As in the paper, key generation runs a ladder: the graph schedule's combs are the same in every model.
constexpr Schedule papers_schedule = Schedule::per_curve;
constexpr paper::PerSet<double> gain_seconds{4, 8};

void phase_table(Lab& lab, Table& table, std::span<const paper::PerSet<paper::PhaseTimes>> kilocycles) {
  const Results& run = lab.exchanges(
      "edwards-models", {.sets = {Parameters::load(paper::sets[0]), Parameters::load(paper::sets[1])},
                         .schedules = {papers_schedule},
                         .models = {paper::models.begin(), paper::models.end()},
                         .cores = {1},
                         .papers_kernels = true,
                         .budget = Seconds(10)});
  table.headings = {"Set", "Implementation",    "Phase",        "kcycles",
                    "ms",  "Over I, published", "Over I, ours", "Verdict"};
  table.notes = {
      "I is the model montgomery, II edwards, III edwards-montgomery-ladder and IV hybrid, each on one core "
      "with "
      "the per-curve schedule and its own strategies. The paper's figures are thousands of Skylake cycles; "
      "ours are "
      "the tenth percentile of interleaved rounds. Only the ratios of times compare."};
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    const Row& first = row_of(run, paper::sets.at(set), "sidh", papers_schedule, 1);
    for (std::size_t model = 0; model < kilocycles.size(); ++model) {
      const Row& row = row_of(run, paper::sets.at(set), "sidh", papers_schedule, 1, paper::models.at(model));
      const std::string numeral(paper::numerals.at(model));
      paper::PhaseTimes times = kilocycles[model].at(set);
      const int sum = std::accumulate(times.begin(), times.end() - 1, 0);
      if (sum != times.back()) {
        table.notes.push_back(
            fmt::format("The paper prints {} as the total of {} on {}; we show the sum of its phases.",
                        std::exchange(times.back(), sum), numeral, paper::sets.at(set)));
      }
      for (int phase = 0; phase <= whole_exchange; ++phase) {
        std::vector<Cell> cells{std::string(paper::sets.at(set)), numeral, phase_titles.at(phase),
                                published_cell(times.at(phase), 0), milliseconds({&row, phase})};
        if (model > 0) {
          const double claimed = 1.0 * times.at(phase) / kilocycles[0].at(set).at(phase);
          const Cell ours = speed_up({&first, phase}, {&row, phase});
          // ratio_rule would pass the hybrid's 1% whatever we measured.
          const bool judged = paper::models.at(model) != Model::hybrid;
          cells.insert(cells.end(), {published_cell(claimed, 3), ours,
                                     judged ? verdict_on_ratio(claimed, ours) : "see edwards-gain"});
          table.pairings.push_back(
              {fmt::format("{} {}, {}", paper::sets.at(set), numeral, phase_titles.at(phase)), claimed,
               ours});
        }
        cells.resize(table.headings.size());
        table.rows.push_back(std::move(cells));
      }
    }
  }
  table.notes.emplace_back(ratio_rule);
}

/// A full exchange, which must end in the shared secret that the reference finds.
Job exchange_job(const Entry& entry, Context& reference) {
  const auto random_secret = [&](Role role) {
    const Secret secret = reference.random_secret(role);
    return Bytes(secret.bytes().begin(), secret.bytes().end());
  };
  const Bytes alice = random_secret(Role::alice);
  const Bytes bob = random_secret(Role::bob);
  const Bytes shared = reference.derive(Role::alice, Secret(alice), reference.keygen(Role::bob, Secret(bob)));
  Bytes alice_key(reference.public_key_size(Role::alice));
  Bytes bob_key(reference.public_key_size(Role::bob));
  std::array<Bytes, 2> found{Bytes(shared.size()), Bytes(shared.size())};
  return {entry.row.contestant.model, [=, &entry](std::size_t times) mutable {
            while (times-- > 0) {
              entry.implementation->keygen(Role::alice, alice, alice_key);
              entry.implementation->keygen(Role::bob, bob, bob_key);
              entry.implementation->derive(Role::alice, alice, bob_key, found[0]);
              entry.implementation->derive(Role::bob, bob, alice_key, found[1]);
              if (found[0] != shared || found[1] != shared)
                detail::refuse("{} gave a wrong result; this is a fault in esidh, please report it",
                               describe(entry.row.contestant));
            }
          }};
}

/// The share of the time that is saved, in per cent, from the ratio of the new time to the old.
Cell as_gain(const Cell& ratio) {
  const auto percent = [](double each) { return 100 * (1 - each); };
  Cell gain(percent(ratio.value.value_or(1)), 2, ratio.source);
  if (ratio.interval) gain.interval = {percent(ratio.interval->second), percent(ratio.interval->first)};
  return gain;
}

/// Nothing else runs between the two models' samples, which narrows the interval below that of Table 7.
void gain_table(Lab& lab, Table& table) {
  table.headings = {"Set",        "Rounds",          "More M",       "More S",
                    "More a + s", "Gain claimed, %", "Gain ours, %", "Verdict"};
  for (std::size_t set = 0; set < paper::sets.size(); ++set) {
    Lineup lineup = open_lineup({.sets = {Parameters::load(paper::sets.at(set))},
                                 .schedules = {papers_schedule},
                                 .models = {Model::montgomery, Model::hybrid},
                                 .cores = {1},
                                 .papers_kernels = true},
                                1, {});
    std::vector<Job> jobs;
    std::vector<core::FieldCounts> counts;
    for (const Entry& entry : lineup.entries) {
      jobs.push_back(exchange_job(entry, lineup.groups.front().reference));
      counts.push_back(figures_of(entry.forecast, entry.calibration->operations()).back().field);
    }
    const Timings& timings =
        lab.time(fmt::format("edwards-gain-{}", paper::sets.at(set)), jobs, Seconds(gain_seconds.at(set)));
    const Samples montgomery = timings.at(jobs[0].name);
    const Cell gain = as_gain(measured_ratio(timings.at(jobs[1].name), montgomery));
    const double claimed = paper::hybrid_gain_percent.at(set);
    table.rows.push_back({std::string(paper::sets.at(set)), std::to_string(montgomery.size()),
                          counted_cell(counts[1].mul - counts[0].mul),
                          counted_cell(counts[1].sqr - counts[0].sqr),
                          counted_cell(counts[1].add - counts[0].add), published_cell(claimed, 2), gain,
                          verdict_on_gain(claimed, gain)});
  }
  table.notes = {
      "The gain is the share of a Montgomery exchange's time that the hybrid saves, on one core with the "
      "per-curve "
      "schedule; below 0 the hybrid is slower. More: the operations in Fp2 that the hybrid's exchange has "
      "above Montgomery's.",
      "The paper puts its gain down to additions saved in get_3_isog and eval_4_isog. With the conversion of "
      "its "
      "input, the hybrid's evaluation has more additions than Montgomery's, and our get_3_isog is the same "
      "in both.",
      gain_rule};
}

}  // namespace

std::vector<Reproduction> edwards_exchange_tables() {
  return {{"edwards-4", "Edwards Table 4: SIDH on Montgomery and on Edwards curves",
           [](Lab& lab, Table& table) { phase_table(lab, table, paper::table4); }},
          {"edwards-7", "Edwards Table 7: the four implementations",
           [](Lab& lab, Table& table) { phase_table(lab, table, paper::table7); }},
          {"edwards-gain", "Edwards section 5.2: is the hybrid 1% faster?", gain_table}};
}

}  // namespace esidh::bench
