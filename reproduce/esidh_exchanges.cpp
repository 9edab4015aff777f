// The eSIDH paper's Tables 4 and 5, its claims about them, and what it left open.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/curves/backend_race.hpp"
#include "core/fp_asm/backends.hpp"
#include "protocol/setting.hpp"
#include "render/report/run_notes.hpp"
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
    request.cores.push_back(most_cores_in_paper);
  }
  for (const AuthorsBuild& build : lab.authors()) {
    // One library may hold both sets.
    const auto is_it = [&](const bench::PeerRequest& peer) {
      return peer.path == build.library.path && peer.cores == build.library.cores;
    };
    if ((build.set == level.sidh || build.set == level.extended) &&
        std::ranges::none_of(request.peers, is_it))
      request.peers.push_back(build.library);
  }
  return lab.run(fmt::format("{}-{}", level.sidh, level.extended), request);
}

using Side = published::SpeedClaim::Side;

constexpr const char* clean_remark =
    "A team counts in its clean rounds, with equal and undisturbed cores at the nearest distance that the "
    "run met, if it has five.";
constexpr const char* method_note = "Ours: our code with the paper's fork-join schedule, on 64-bit limbs.";
constexpr const char* authors_note = " Authors: their code, in the same rounds.";

/// A team gains less the further apart its cores are, so a table gives the crossing in each of its runs.
void note_crossings(Sheet& table, const std::vector<const bench::Results*>& runs) {
  std::vector<std::string> parts;
  for (const bench::Results* run : runs) {
    const std::string range = render::crossings_text(*run, &bench::Row::has_control);
    if (range.empty()) continue;
    parts.push_back(runs.size() > 1 ? fmt::format("{} ({})", range, run->rows[0].contestant.params) : range);
  }
  if (!parts.empty())
    table.notes.push_back(fmt::format("Crossing between cores: {}.", fmt::join(parts, ", ")));
}

Reading our_reading(Lab& lab, const Side& side, Schedule schedule = Schedule::fork_join) {
  return exchange_in(run_with(lab, side.set), side.set, side.variant, schedule, side.cores).in(side.phase);
}

/// It gives nothing unless both sides have a build. The authors' code has no crt variant.
std::optional<Evidence> authors_speedup(Lab& lab, const Side& fast, const Side& base) {
  const auto is_built = [&](const Side& side) {
    return side.variant != "crt" && std::ranges::any_of(lab.authors(), [&](const AuthorsBuild& build) {
             return build.set == side.set && build.library.cores == side.cores;
           });
  };
  if (!is_built(fast) || !is_built(base)) return std::nullopt;
  const auto top = peer_in(run_with(lab, base.set), base.set, base.cores);
  const auto bottom = peer_in(run_with(lab, fast.set), fast.set, fast.cores);
  // A build for more cores than the machine has is not in the run.
  return top && bottom ? time_ratio(top->in(base.phase), bottom->in(fast.phase)) : Evidence{};
}

Claim claim_from(Lab& lab, const published::SpeedClaim& printed) {
  const auto name = [](const Side& side) {
    return fmt::format("{}{}{} on {}", side.set, side.variant == "crt" ? " crt" : "",
                       side.phase == whole_exchange ? "" : fmt::format(" {}", phase_heading(side.phase)),
                       side.cores);
  };
  const auto& [fast, base, factor, erratum] = printed;
  Claim claim{.label = name(fast) + " over " + name(base),
              .published = factor,
              .ours = time_ratio(our_reading(lab, base), our_reading(lab, fast)),
              .sense = Sense::speedup,
              .assertion = Assertion::direction,
              .authors = authors_speedup(lab, fast, base)};
  if (fast.variant != "parallel") return claim;
  claim.group =
      name({fast.set, fast.variant, fast.cores}) + " over " + name({base.set, base.variant, fast.cores});
  if (claim.leads()) {
    claim.statement = fmt::format("{} is {:.2f} times as fast as {} on {}", fast.set, factor, base.set,
                                  bench::cores_text(fast.cores));
  }
  return claim;
}

void phase_table(Lab& lab, Sheet& table, const std::array<published::PhaseTimes, 2>& halves) {
  table.headings = {"Set", "Phase"};
  table.labels = 2;
  for (int cores = 1; cores <= most_cores_in_paper; ++cores) {
    for (const char* source : {"paper", "authors", "ours"})
      table.headings.push_back(fmt::format("{}, {}", bench::cores_text(cores), source));
  }
  const Side baseline{halves[0].set, "sidh", 1};
  for (const published::PhaseTimes& half : halves) {
    const auto add_row = [&](const std::string& name, int phase, Schedule schedule) {
      std::vector<render::Cell>& cells =
          table.rows.emplace_back(std::vector<render::Cell>{std::string(half.set), name});
      const Side base{baseline.set, baseline.variant, 1, phase};
      for (int cores = 1; cores <= most_cores_in_paper; ++cores) {
        const Side fast{half.set, half.set == base.set ? "sidh" : "parallel", cores, phase};
        if (schedule == Schedule::fork_join) {
          cells.push_back(
              published_cell(halves[0].mcycles.at(phase)[0] / half.mcycles.at(phase).at(cores - 1), 2));
          cells.push_back(cell_of(authors_speedup(lab, fast, base).value_or(Evidence{})));
        } else {
          cells.resize(cells.size() + 2);
        }
        cells.push_back(cell_of(time_ratio(our_reading(lab, base), our_reading(lab, fast, schedule))));
      }
    };
    for (int phase = 0; phase <= whole_exchange; ++phase)
      add_row(phase_heading(phase), phase, Schedule::fork_join);
    for (const Schedule schedule : {Schedule::per_curve, Schedule::graph})
      add_row(std::string(to_string(schedule)), whole_exchange, schedule);
  }
  for (const published::SpeedClaim& printed : published::speed_claims) {
    if (printed.base.set != baseline.set || printed.fast.variant == "crt") continue;
    if (Claim claim = claim_from(lab, printed); claim.leads()) table.implied.push_back(std::move(claim));
  }

  const Reading ours = our_reading(lab, baseline);
  const std::optional<Reading> theirs = peer_in(*ours.run, baseline.set, 1);
  table.notes = {fmt::format("{}{} Per-curve and graph are totals with those schedules.", method_note,
                             theirs ? authors_note : "")};
  note_crossings(table, {ours.run});
  table.remarks = {fmt::format(
      "Each code is held against itself, phase by phase. An exchange on {} and one core takes {} "
      "million Skylake cycles in the paper{} and {:.2f} ms in ours, on the {} back end. eSIDH is the "
      "parallel variant, as in the paper. {}",
      baseline.set, halves[0].mcycles[whole_exchange][0],
      theirs ? fmt::format(", {:.2f} ms here in its authors' code,", theirs->median_ms()) : "",
      ours.median_ms(), ours.row->contestant.backend, clean_remark)};
  if (!theirs && !lab.authors().empty())
    table.remarks.push_back(
        fmt::format("The authors' columns need their build for {} on 1 core.", baseline.set));
}

/// Only the leaders of groups get rows.
void claims(Lab& lab, Sheet& table) {
  table.head_claims({"Claim"});
  std::vector<std::string> errata;
  for (const published::SpeedClaim& printed : published::speed_claims) {
    const auto& [fast, base, factor, erratum] = printed;
    Claim claim = claim_from(lab, printed);
    if (!erratum.empty()) errata.push_back(fmt::format("{} for {}", erratum, claim.label));
    if (!claim.leads()) {
      table.claims.push_back(std::move(claim));
      continue;
    }
    table.rows.push_back({fast.set == base.set
                              ? fmt::format("{}, {} cores over 1", fast.set, fast.cores)
                              : fmt::format("{}{} over {}, {}", fast.set, fast.variant == "crt" ? " crt" : "",
                                            base.set, bench::cores_text(fast.cores))});
    table.add_claim(std::move(claim));
  }
  table.notes = {fmt::format("{}{}", method_note, lab.authors().empty() ? "" : authors_note)};
  table.remarks = {
      fmt::format(
          "The claims are from sections 4.2.2 to 4.2.4, and those on crt are estimates. {} more, on single "
          "phases and on eSIDH over one core of SIDH, are grouped with these; the report's table of every "
          "claim has them. The factors follow the paper's tables, where its text has {}.",
          table.claims.size() - table.rows.size(), fmt::join(errata, "; ")),
      fmt::format("eSIDH is the parallel variant unless it says crt. {}", clean_remark)};
  note_crossings(table, {&run_with(lab, "p434"), &run_with(lab, "p751")});
  if (lab.authors().empty())
    table.remarks.emplace_back(
        "Each verdict is on our code. The authors' own has other field routines, and can show a lead that is "
        "not observed here; --authors runs it.");
}

void variants(Lab& lab, Sheet& table) {
  constexpr std::array schedules{Schedule::fork_join, Schedule::graph};
  table.headings = {"Set", "Variant"};
  table.labels = 2;
  for (const Schedule schedule : schedules) {
    for (const int cores : {1, 2})
      table.headings.push_back(fmt::format("{}, {}", to_string(schedule), bench::cores_text(cores)));
  }
  std::vector<const bench::Results*> runs;
  for (const Level& level : levels) {
    const bench::Results& run = *runs.emplace_back(&run_with(lab, level.sidh));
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
      "The speed-up of an exchange over SIDH of its size, with the same schedule and cores, on 64-bit "
      "limbs."};
  note_crossings(table, runs);
  table.remarks = {
      clean_remark,
      "The paper only estimates the crt variant, and times neither the naive one nor p508 and p628."};
}

constexpr const char* unjudged = "not judged, since the run has a warning,";

const char* finding_from(const render::Cell& gain) {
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
  std::vector<const bench::Results*> runs;
  for (const Level& level : levels) {
    const std::string id = fmt::format("{}-{}-best", level.sidh, level.extended);
    const Parameters sidh = Parameters::load(level.sidh);
    const bench::Results& run =
        lab.run(id, {.sets = {sidh, Parameters::load(level.extended)},
                     .variants = {Variant::automatic},
                     .backends = {core::usable_backend(Backend::automatic, protocol::setting_of(sidh).prime)},
                     .cores = core_counts,
                     .budget = bench::Seconds(level.best_seconds)});
    runs.push_back(&run);
    // The simulated figures rest on the measured ratio on one core, and so share its doubts.
    const bool is_doubted = doubts_of(run).fault != Fault::none;
    std::vector<render::Cell>& cells =
        table.rows.emplace_back(1, fmt::format("{} over {}", level.extended, level.sidh));
    for (const int cores : core_counts) {
      const Evidence evidence = time_ratio(exchange_in(run, level.sidh, "sidh", Schedule::graph, cores),
                                           exchange_in(run, level.extended, "auto", Schedule::graph, cores));
      const render::Cell& gain = cells.emplace_back(cell_of(evidence));
      cases[is_doubted ? unjudged : finding_from(gain)][level.extended].push_back(
          fmt::format("{}{}", cores, gain.source == render::Source::simulated ? "*" : ""));
    }
  }
  std::vector<std::string> findings{"faster", "not clearly different", "slower"};
  const bool judges_all = !cases.contains(unjudged);
  if (!judges_all) findings.emplace_back(unjudged);
  std::vector<std::string> shares;
  for (const std::string& finding : findings) {
    std::vector<std::string> where;
    std::size_t count = 0;
    for (const auto& [set, counts] : cases[finding]) {
      where.push_back(fmt::format("{} at k = {}", set, fmt::join(counts, ", ")));
      count += counts.size();
    }
    if (where.empty())
      where.emplace_back(judges_all ? "no prime and no k of this table" : "none that is judged");
    table.remarks.push_back(fmt::format("eSIDH is {} for {}.", finding, fmt::join(where, "; ")));
    if (count > 0) shares.push_back(fmt::format("{} in {}", finding, count));
  }
  table.opening = fmt::format("Of {} measured or simulated cases with the best schedule, eSIDH is {}.",
                              levels.size() * core_counts.size(), fmt::join(shares, "; "));
  table.notes = {
      "eSIDH's speed-up over SIDH on as many cores, both with the graph schedule and the fastest back end."};
  note_crossings(table, runs);
  table.remarks.push_back(fmt::format(
      "The variant is the fastest by the plan. {} Faster or slower needs a difference above 2% and, "
      "where measured, an interval without 1.",
      clean_remark));
}

}  // namespace

std::vector<Reproduction> esidh_exchange_tables() {
  return {
      {"esidh-4",
       "eSIDH Table 4: speed-ups over p434 on one core",
       [](Lab& lab, Sheet& table) { phase_table(lab, table, published::table4); },
       {"p434", "p443"}},
      {"esidh-5",
       "eSIDH Table 5: speed-ups over p751 on one core",
       [](Lab& lab, Sheet& table) { phase_table(lab, table, published::table5); },
       {"p751", "p765"}},
      {"esidh-claims", "The speed-ups that the eSIDH paper claims", claims, {"p434", "p443", "p751", "p765"}},
      {"esidh-variants", "Every eSIDH variant at every size", variants},
      {"esidh-question", "Is eSIDH faster than SIDH when both have the best schedule?", open_question}};
}

}  // namespace esidh::reproduce
