#include <fmt/format.h>

#include <algorithm>

#include "bench/results/control.hpp"
#include "render/report/shown_run.hpp"

namespace esidh::render {

void add_teams(Section& section, const ShownRun& run) {
  Table means = run.table("fallback", "Speed-up by mean time, with and without falling back",
                          {"cores", "speed-up", "fewest threads"});
  Table teams = run.table("teams", "What a team makes of its cores",
                          {"cores", "own speed-up", "capacity", "efficiency", "clean rounds"});
  Table distances = run.table("distances", "Equal cores, by their distance",
                              {"cores", "crossing, ns", "own speed-up", "rounds"});
  Table efficiency = run.table("efficiency", "Efficiency on equal and on unequal cores",
                               {"cores", "equal", "at ns", "unequal", "at ns"});
  const bool may_fall_back = std::ranges::any_of(
      run.results.rows, [](const bench::Row& row) { return !row.contestant.departures.with.empty(); });
  bench::Samples crossings;
  for (const auto& [row, summary] : run.measured) {
    if (may_fall_back && summary.speedup && row.contestant.cores > 1)
      run.add(means, row, {{summary.speedup->of_means, 2, Source::measured}, count_cell(row.threads)});
    if (!summary.team) continue;
    const bench::TeamSummary& team = *summary.team;
    run.add(teams, row,
            {measured_cell(team.shown_speedup),
             measured_cell(team.shown_capacity),
             measured_cell(team.efficiency),
             {static_cast<double>(team.clean_rounds), 0, Source::none}});
    crossings.insert(crossings.end(), row.control.crossing_ns.begin(), row.control.crossing_ns.end());
    for (const auto& [ratio, crossing_ns, rounds] : team.on_equal_cores)
      run.add(distances, row, {{crossing_ns, 0, Source::measured}, measured_cell(ratio), count_cell(rounds)});
    std::vector<Cell> cells;
    for (const auto& found : {team.efficiency_when_equal, team.efficiency_when_unequal}) {
      cells.push_back(found ? measured_cell(found->ratio) : Cell("too few rounds"));
      cells.push_back(found ? Cell(found->crossing_ns, 0, Source::measured) : Cell());
    }
    if (team.efficiency_when_equal || team.efficiency_when_unequal) run.add(efficiency, row, cells);
  }
  means.remarks = {
      "The baseline's mean time over the team's. Unlike a median, it holds the rare long waits."};
  teams.notes = {"Capacity: the cores' speed-up on independent jobs. Efficiency: the team's share of it."};
  teams.remarks = {
      "Own speed-up: over the same options on one core. Where disturbed one-core samples would put the "
      "capacity above the number of cores, both figures are lowered to match that number."};
  if (!crossings.empty()) {
    teams.remarks.push_back(
        fmt::format("A flag took {:.0f} to {:.0f} ns to cross between cores, in four rounds out of five.",
                    bench::quantile(crossings, 0.1), bench::quantile(crossings, 0.9)));
  }
  distances.notes = {"Crossing: the time that a flag takes from one core to the next."};
  distances.remarks = {"Other tables give a team's first line."};
  efficiency.notes = {"At ns: the crossing between the cores in those rounds."};
  efficiency.remarks = {fmt::format(
      "In the control of a round, the slowest core took at most {} times as long as the fastest (equal) or "
      "at least {} times (unequal).",
      bench::equal_tolerance, bench::unequal_threshold)};
  section.tables.insert(section.tables.end(), {means, teams, distances, efficiency});
}

}  // namespace esidh::render
