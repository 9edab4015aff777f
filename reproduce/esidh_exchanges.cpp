// The eSIDH paper's Tables 4 and 5, its claims about them, and what it left open.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/curves/backend_race.hpp"
#include "core/fp_asm/backends.hpp"
#include "protocol/setting.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/published/esidh.hpp"
#include "reproduce/readings.hpp"

namespace esidh::reproduce {
namespace {

struct Level {
  std::string_view sidh;
  std::string_view extended;
  bool is_timed_in_paper;
  double seconds;       ///< The run on 64-bit limbs takes this long.
  double best_seconds;  ///< The run with the best schedule and back end takes this long.
};
constexpr std::array<Level, 4> levels{{{"p434", "p443", true, 30, 8},
                                       {"p503", "p508", false, 15, 8},
                                       {"p610", "p628", false, 20, 10},
                                       {"p751", "p765", true, 60, 15}}};

/// The run that has this set with its counterpart. Every schedule has 64-bit limbs, like the paper's code.
const bench::Results& run_with(Lab& lab, std::string_view set) {
  const Level& level = *std::ranges::find_if(
      levels, [&](const Level& each) { return each.sidh == set || each.extended == set; });
  bench::Request request{.sets = {Parameters::load(level.sidh), Parameters::load(level.extended)},
                         .schedules = {Schedule::fork_join, Schedule::graph},
                         .backends = {fp_asm::scalar_backend()},
                         .cores = {1, 2},
                         .budget = bench::Seconds(level.seconds)};
  if (level.is_timed_in_paper) {
    request.schedules.push_back(Schedule::per_curve);
    request.cores.push_back(3);
  }
  return lab.run(fmt::format("{}-{}", level.sidh, level.extended), request);
}

constexpr const char* clean_note =
    "A team counts in its clean rounds, with equal, undisturbed and near cores, if it has five.";

void phase_table(Lab& lab, Sheet& table, const std::array<published::PhaseTimes, 2>& halves) {
  const bench::Results& run = run_with(lab, halves[0].set);
  table.headings = {"Set", "Phase"};
  table.labels = 2;
  for (int cores = 1; cores <= 3; ++cores) {
    for (const char* source : {"paper", "ours"})
      table.headings.push_back(fmt::format("{}, {}", bench::cores_text(cores), source));
  }
  const Reading base = exchange_in(run, halves[0].set, "sidh", Schedule::fork_join, 1);
  for (const published::PhaseTimes& half : halves) {
    const auto add_row = [&](const std::string& name, int phase, Schedule schedule) {
      std::vector<render::Cell>& cells =
          table.rows.emplace_back(std::vector<render::Cell>{std::string(half.set), name});
      for (int cores = 1; cores <= 3; ++cores) {
        const double claimed = halves[0].mcycles.at(phase)[0] / half.mcycles.at(phase).at(cores - 1);
        const Reading ours =
            exchange_in(run, half.set, half.set == halves[0].set ? "sidh" : "parallel", schedule, cores);
        cells.push_back(schedule == Schedule::fork_join ? published_cell(claimed, 2) : render::Cell());
        cells.push_back(cell_of(time_ratio(base.in(phase), ours.in(phase))));
      }
    };
    for (int phase = 0; phase <= whole_exchange; ++phase)
      add_row(phase_heading(phase), phase, Schedule::fork_join);
    for (const Schedule schedule : {Schedule::per_curve, Schedule::graph})
      add_row(std::string(to_string(schedule)), whole_exchange, schedule);
  }
  table.notes = {
      fmt::format("Each figure is a speed-up over the same phase of {} on one core, whose exchange takes {} "
                  "million Skylake cycles in the paper and {:.2f} ms here.",
                  halves[0].set, halves[0].mcycles[whole_exchange][0], bench::median(base.samples()) / 1e6),
      fmt::format("Ours have the fork-join schedule, the paper's method, and the {} back end. The rows "
                  "per-curve and graph are totals with those schedules on the same back end. eSIDH is the "
                  "parallel variant, as in the paper. {}",
                  base.row->contestant.backend, clean_note)};
}

void claims(Lab& lab, Sheet& table) {
  table.head_claims({"Claim"});
  std::vector<std::string_view> remarks;
  bench::Samples crossings;
  for (const published::SpeedClaim& claim : published::speed_claims) {
    const auto reading = [&](const published::SpeedClaim::Side& side) {
      return exchange_in(run_with(lab, side.set), side.set, side.variant, Schedule::fork_join, side.cores)
          .in(side.phase);
    };
    const auto name = [](const published::SpeedClaim::Side& side) {
      return fmt::format("{}{}{} on {}", side.set, side.variant == "crt" ? " crt" : "",
                         side.phase == whole_exchange ? "" : fmt::format(" {}", phase_heading(side.phase)),
                         side.cores);
    };
    const std::string label = fmt::format("{} over {}", name(claim.fast), name(claim.base));
    std::string mark;
    if (!claim.remark.empty()) {
      if (std::ranges::count(remarks, claim.remark) == 0) remarks.push_back(claim.remark);
      mark = fmt::format(" ({:c})", 'a' + (std::ranges::find(remarks, claim.remark) - remarks.begin()));
    }
    table.rows.push_back({fmt::format("{} {}{}", claim.section, label, mark)});
    table.add_claim(label, claim.factor, time_ratio(reading(claim.base), reading(claim.fast)), Sense::speedup,
                    Assertion::direction);
    const bench::Samples& crossed = reading(claim.fast).row->control.crossing_ns;
    crossings.insert(crossings.end(), crossed.begin(), crossed.end());
  }
  table.notes = {
      fmt::format("Each claim has its section, and is a speed-up; on 2 means on two cores. eSIDH "
                  "is the parallel variant unless it says crt. Ours have the paper's mechanism, "
                  "an OpenMP fork and join on each curve, and 64-bit limbs. {}",
                  clean_note),
      verdict_rule,
      "Each verdict is on our code. The authors' own code has other field routines, and can show a "
      "lead that is not observed here."};
  if (!crossings.empty())
    table.notes[0] += fmt::format(
        " That mechanism gains less the further apart the cores are: a flag took {:.0f} ns to cross here.",
        bench::median(crossings));
  for (std::size_t i = 0; i < remarks.size(); ++i)
    table.notes.push_back(fmt::format("({:c}) {}.", 'a' + i, remarks[i]));
}

void variants(Lab& lab, Sheet& table) {
  constexpr std::array schedules{Schedule::fork_join, Schedule::graph};
  table.headings = {"Set", "Variant"};
  table.labels = 2;
  for (const Schedule schedule : schedules) {
    for (const int cores : {1, 2})
      table.headings.push_back(fmt::format("{}, {}", to_string(schedule), bench::cores_text(cores)));
  }
  for (const Level& level : levels) {
    const bench::Results& run = run_with(lab, level.sidh);
    for (const char* variant : {"naive", "parallel", "crt"}) {
      std::vector<render::Cell>& cells =
          table.rows.emplace_back(std::vector<render::Cell>{std::string(level.extended), variant});
      for (const Schedule schedule : schedules) {
        for (const int cores : {1, 2}) {
          cells.push_back(cell_of(time_ratio(exchange_in(run, level.sidh, "sidh", schedule, cores),
                                             exchange_in(run, level.extended, variant, schedule, cores))));
        }
      }
    }
  }
  table.notes = {
      fmt::format("The speed-up of a full exchange over the SIDH set of its size, with the same schedule and "
                  "cores, all on 64-bit limbs. {}",
                  clean_note),
      "The paper only estimates the crt variant, and times neither the naive one nor p508 and p628."};
}

constexpr const char* unjudged = "not judged, since the run has a warning,";

const char* finding_from(const Evidence& evidence) {
  if (!evidence.warnings.empty()) return unjudged;
  const render::Cell gain = cell_of(evidence);
  // Differences below this are within what two searches for a plan, or two runs, differ by.
  constexpr double margin = 0.02;
  const double value = gain.value.value_or(1);
  const auto [low, high] = gain.interval.value_or(
      gain.source == render::Source::simulated ? std::pair{value, value} : std::pair{0.0, HUGE_VAL});
  if (low > 1 && value > 1 + margin) return "faster";
  return high < 1 && value < 1 - margin ? "slower" : "not clearly different";
}

void open_question(Lab& lab, Sheet& table) {
  const std::vector core_counts{1, 2, 3, 4, 8, 16};
  table.headings = {"Sets"};
  table.labels = 1;
  for (const int cores : core_counts) table.headings.push_back(bench::cores_text(cores));
  std::map<std::string, std::map<std::string_view, std::vector<std::string>>> cases;
  for (const Level& level : levels) {
    const std::string id = fmt::format("{}-{}-best", level.sidh, level.extended);
    const Parameters sidh = Parameters::load(level.sidh);
    const bench::Results& run =
        lab.run(id, {.sets = {sidh, Parameters::load(level.extended)},
                     .variants = {Variant::automatic},
                     .backends = {core::usable_backend(Backend::automatic, protocol::setting_of(sidh).prime)},
                     .cores = core_counts,
                     .budget = bench::Seconds(level.best_seconds)});
    lab.exhibit(id);
    std::vector<render::Cell>& cells =
        table.rows.emplace_back(1, fmt::format("{} over {}", level.extended, level.sidh));
    for (const int cores : core_counts) {
      const Evidence evidence = time_ratio(exchange_in(run, level.sidh, "sidh", Schedule::graph, cores),
                                           exchange_in(run, level.extended, "auto", Schedule::graph, cores));
      const render::Cell& gain = cells.emplace_back(cell_of(evidence));
      cases[finding_from(evidence)][level.extended].push_back(
          fmt::format("{}{}", cores, gain.source == render::Source::simulated ? "*" : ""));
    }
  }
  std::vector<std::string> findings{"faster", "not clearly different", "slower"};
  const bool judges_all = !cases.contains(unjudged);
  if (!judges_all) findings.emplace_back(unjudged);
  for (const std::string& finding : findings) {
    std::vector<std::string> where;
    for (const auto& [set, counts] : cases[finding])
      where.push_back(fmt::format("{} at k = {}", set, fmt::join(counts, ", ")));
    if (where.empty())
      where.emplace_back(judges_all ? "no prime and no k of this table" : "none that is judged");
    table.notes.push_back(fmt::format("eSIDH is {} for {}.", finding, fmt::join(where, "; ")));
  }
  table.notes.push_back(
      fmt::format("Each figure is eSIDH's speed-up over SIDH on as many cores. Both have the graph schedule "
                  "and the same back end, the fastest. The variant is the fastest by the plan. {} Rule: "
                  "faster or slower needs a difference above 2% and, where measured, an interval without 1.",
                  clean_note));
}

}  // namespace

std::vector<Reproduction> esidh_exchange_tables() {
  return {{"esidh-4", "eSIDH Table 4: p434 against p443",
           [](Lab& lab, Sheet& table) { phase_table(lab, table, published::table4); }},
          {"esidh-5", "eSIDH Table 5: p751 against p765",
           [](Lab& lab, Sheet& table) { phase_table(lab, table, published::table5); }},
          {"esidh-claims", "The eSIDH paper's claims about speed", claims},
          {"esidh-variants", "Every eSIDH variant at every size", variants},
          {"esidh-question", "Is eSIDH faster than SIDH when both have the best schedule?", open_question}};
}

}  // namespace esidh::reproduce
