// The eSIDH paper's Tables 4 and 5, its claims about them, and what it left open. All come from four runs.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "bench/published/esidh.hpp"
#include "bench/reproduce/catalogue.hpp"
#include "bench/reproduce/readings.hpp"

namespace esidh::bench {
namespace {

struct Level {
  std::string_view sidh;
  std::string_view extended;
  double seconds;
};
constexpr std::array<Level, 4> levels{
    {{"p434", "p443", 30}, {"p503", "p508", 25}, {"p610", "p628", 30}, {"p751", "p765", 55}}};
constexpr std::array core_counts{1, 2, 3, 4, 8, 16};
constexpr std::array schedules{Schedule::per_curve, Schedule::graph};
constexpr std::array extended_variants{"naive", "parallel", "crt"};

/// The run that has this set, with its counterpart.
const Results& run_with(Lab& lab, std::string_view set) {
  const Level& level = *std::find_if(levels.begin(), levels.end(), [&](const Level& each) {
    return each.sidh == set || each.extended == set;
  });
  return lab.exchanges(fmt::format("{}-{}", level.sidh, level.extended),
                       {.sets = {Parameters::load(level.sidh), Parameters::load(level.extended)},
                        .schedules = {Schedule::graph, Schedule::per_curve},
                        .cores = {core_counts.begin(), core_counts.end()},
                        .papers_kernels = true,
                        .budget = Seconds(level.seconds)});
}

void phase_table(Lab& lab, Table& table, const std::array<published::PhaseTimes, 2>& halves) {
  const Results& run = run_with(lab, halves[0].set);
  table.headings = {"Set", "Phase"};
  for (int cores = 1; cores <= 3; ++cores) {
    for (const char* column : {"paper", "per-curve", "graph"})
      table.headings.push_back(fmt::format("{}: {}", cores, column));
  }
  for (const auto& [set, mcycles] : halves) {
    const char* const variant = set == halves[0].set ? "sidh" : "parallel";
    for (int phase = 0; phase <= whole_exchange; ++phase) {
      std::vector<Cell>& cells =
          table.rows.emplace_back(std::vector<Cell>{std::string(set), phase_titles.at(phase)});
      for (int cores = 1; cores <= 3; ++cores) {
        cells.push_back(published_cell(mcycles.at(phase).at(cores - 1), 2));
        for (const Schedule schedule : schedules)
          cells.push_back(milliseconds({&row_of(run, set, variant, schedule, cores), phase}));
      }
    }
  }
  table.notes = {
      "per-curve runs on 64-bit limbs like the paper's code, and graph on the fastest back end, which may be "
      "lanes.",
      "Each heading starts with the number of cores. The paper's figures are millions of Skylake cycles; "
      "ours are "
      "milliseconds, the tenth percentile of interleaved rounds. Only ratios compare: see the table of "
      "claims.",
      "per-curve is the paper's method and graph is ours. eSIDH is the parallel variant, as in the paper."};
}

void claims(Lab& lab, Table& table) {
  table.headings = {"Section", "This", "Over this", "Claimed", "per-curve", "Verdict", "graph"};
  std::vector<std::string_view> remarks;
  for (const published::SpeedClaim& claim : published::speed_claims) {
    const Results& run = run_with(lab, claim.fast.set);
    const auto ours = [&](Schedule schedule) {
      const auto reading = [&](const published::SpeedClaim::Side& side) {
        return Reading{&row_of(run, side.set, side.variant, schedule, side.cores), side.phase};
      };
      return speed_up(reading(claim.fast), reading(claim.base));
    };
    const auto name = [](const published::SpeedClaim::Side& side) {
      const std::string whole = fmt::format("{} {}, k = {}", side.set, side.variant, side.cores);
      return side.phase == whole_exchange ? whole : fmt::format("{}, {}", whole, phase_titles.at(side.phase));
    };
    std::string section(claim.section);
    if (!claim.remark.empty()) {
      if (std::count(remarks.begin(), remarks.end(), claim.remark) == 0) remarks.push_back(claim.remark);
      section += fmt::format(
          " ({:c})", 'a' + (std::find(remarks.begin(), remarks.end(), claim.remark) - remarks.begin()));
    }
    const Cell per_curve = ours(Schedule::per_curve);
    table.rows.push_back({section, name(claim.fast), name(claim.base), published_cell(claim.factor, 3),
                          per_curve, verdict_on_ratio(claim.factor, per_curve), ours(Schedule::graph)});
    if (claim.fast.phase == whole_exchange) {
      table.pairings.push_back(
          {fmt::format("{} over {}", name(claim.fast), name(claim.base)), claim.factor, per_curve});
    }
  }
  table.notes = {
      "Each figure is a speed-up. The verdict is on the per-curve schedule, the paper's method. Its threads "
      "meet "
      "through flags and not through an OpenMP fork and join, which costs less.",
      ratio_rule};
  for (std::size_t i = 0; i < remarks.size(); ++i)
    table.notes.push_back(fmt::format("({:c}) {}.", 'a' + i, remarks[i]));
}

void variants(Lab& lab, Table& table) {
  table.headings = {"Set", "Variant", "Schedule", "1 core, ms", "Over SIDH", "2 cores, ms", "Over SIDH"};
  for (const Level& level : levels) {
    const Results& run = run_with(lab, level.sidh);
    for (const Schedule schedule : schedules) {
      const auto add = [&](std::string_view set, const char* variant) {
        std::vector<Cell>& cells = table.rows.emplace_back(
            std::vector<Cell>{std::string(set), variant, std::string(to_string(schedule))});
        for (const int cores : {1, 2}) {
          const Reading reading{&row_of(run, set, variant, schedule, cores)};
          cells.push_back(milliseconds(reading));
          cells.push_back(set == level.sidh
                              ? Cell()
                              : speed_up(reading, {&row_of(run, level.sidh, "sidh", schedule, cores)}));
        }
      };
      add(level.sidh, "sidh");
      for (const char* variant : extended_variants) add(level.extended, variant);
    }
  }
  table.notes = {
      "A full exchange. Over SIDH: the speed-up over the SIDH set above it, with the same schedule and "
      "cores.",
      "The paper only estimates the crt variant, and times neither the naive one nor p508 and p628."};
}

void open_question(Lab& lab, Table& table) {
  // Differences below this are within what two searches for a plan, or two runs, differ by.
  constexpr double margin = 0.02;
  table.headings = {"eSIDH", "SIDH", "Cores", "Variant", "Speed-up", "eSIDH is"};
  std::map<std::string, std::map<std::string_view, std::vector<std::string>>> cases;
  for (const Level& level : levels) {
    const Results& run = run_with(lab, level.sidh);
    for (const int cores : core_counts) {
      const auto row = [&](const char* variant) {
        return &row_of(run, level.extended, variant, Schedule::graph, cores);
      };
      const char* const best = *std::min_element(
          extended_variants.begin(), extended_variants.end(),
          [&](auto a, auto b) { return row(a)->predicted_total_ns() < row(b)->predicted_total_ns(); });
      const Cell gain = speed_up({row(best)}, {&row_of(run, level.sidh, "sidh", Schedule::graph, cores)});
      const double value = gain.value.value_or(1);
      const auto [low, high] = gain.interval.value_or(
          gain.source == Source::simulated ? std::pair{value, value} : std::pair{0.0, HUGE_VAL});
      const char* const finding = low > 1 && value > 1 + margin    ? "faster"
                                  : high < 1 && value < 1 - margin ? "slower"
                                                                   : "not clearly different";
      table.rows.push_back(
          {std::string(level.extended), std::string(level.sidh), std::to_string(cores), best, gain, finding});
      cases[finding][level.extended].push_back(
          fmt::format("{}{}", gain.source == Source::simulated ? "~" : "", cores));
    }
  }
  for (const char* finding : {"faster", "not clearly different", "slower"}) {
    std::vector<std::string> where;
    for (const auto& [set, counts] : cases[finding])
      where.push_back(fmt::format("{} at k = {}", set, fmt::join(counts, ", ")));
    if (where.empty()) where.emplace_back("no prime and no k of this table");
    table.notes.push_back(fmt::format("eSIDH is {} for {}.", finding, fmt::join(where, "; ")));
  }
  table.notes.emplace_back(
      "Both sides have the graph schedule and the same kernels. The variant is the fastest by the plan, not "
      "by the "
      "measurement. Rule: faster or slower needs a difference above 2% and, where measured, an interval "
      "without 1.");
}

}  // namespace

std::vector<Reproduction> esidh_exchange_tables() {
  return {{"esidh-4", "eSIDH Table 4: p434 against p443",
           [](Lab& lab, Table& table) { phase_table(lab, table, published::table4); }},
          {"esidh-5", "eSIDH Table 5: p751 against p765",
           [](Lab& lab, Table& table) { phase_table(lab, table, published::table5); }},
          {"esidh-claims", "The eSIDH paper's claims about speed", claims},
          {"esidh-variants", "Every eSIDH variant at every size", variants},
          {"esidh-question", "Is eSIDH faster than SIDH when both have the best schedule?", open_question}};
}

}  // namespace esidh::bench
