#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/results/control.hpp"
#include "render/report/run_notes.hpp"
#include "render/report/run_tables.hpp"
#include "render/report/shown_run.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

Cell cell_if_enough(const std::optional<bench::Estimate>& ratio) {
  return ratio ? measured_cell(*ratio) : Cell("too few rounds");
}

void explain_equal_cores(Table& table, const ShownRun& run) {
  const std::string crossings = crossings_text(run.results, [&](const bench::Row& row) {
    return !row.contestant.is_peer() && run.choice.admits(labels_of(row));
  });
  if (!crossings.empty())
    table.notes.push_back(
        fmt::format("Equal cores: only the undisturbed rounds, at a crossing of {}.", crossings));
}

/// The series that a new name has made of several of the row's labels, or else `otherwise` under its new
/// name.
std::string series_or(const ShownRun& run, const bench::Row& row, const std::string& otherwise) {
  Table labels = run.table("", "", {"cores"});
  run.add(labels, row, {});
  run.choice.rename(labels);
  return labels.headings[0] == joined_heading ? labels.rows[0][0].text : run.choice.renamed(otherwise);
}

std::string speedup_axis(const ShownRun& run, const bench::Row& baseline) {
  const bench::Contestant& who = baseline.contestant;
  if (who.job == bench::Job::chain) return "speed-up over one core";
  return "speed-up over one-core " +
         series_or(run, baseline, who.extended ? who.params + ' ' + who.variant : who.params);
}

/// Names each baseline and, if several sets refer to it, those sets.
std::vector<std::string> baseline_notes(const ShownRun& run) {
  if (run.results.job() == bench::Job::operation)
    return {"A speed-up is over the run's first row with the same operation."};
  std::map<std::size_t, std::set<std::string>> sets_by_baseline;
  for (const std::size_t row : run.rows) {
    const bench::Contestant& who = run.results.rows[row].contestant;
    if (const auto baseline = baseline_of(run.results, who))
      sets_by_baseline[*baseline].insert(series_or(run, run.results.rows[row], who.params));
  }
  std::vector<std::string> notes;
  notes.reserve(sets_by_baseline.size());
  for (const auto& [baseline, sets] : sets_by_baseline) {
    const std::string whose = sets.size() > 1 ? fmt::format(", for {}", fmt::join(sets, " and ")) : "";
    notes.push_back(fmt::format("Speed-ups are over {}{}.", run.name(baseline), whose));
  }
  return notes;
}

}  // namespace

void add_scaling(Section& section, const ShownRun& run) {
  const bench::Results& results = run.results;
  Curves curves{run.label_headings(), std::string(unit_of(results.job()).name)};
  std::vector<std::string> short_teams;
  bool simulated = false;
  for (const std::size_t index : run.rows) {
    const bench::Row& row = results.rows[index];
    const std::optional<bench::Summary>& summary = run.summaries[index];
    const int cores = std::max(row.contestant.cores, 1);  // A peer stands under one core.
    Curve& curve = curves.with(run.labels(row));
    if (summary && cores == 1) curve.time = run.time(summary->total.paired_ns);
    if (summary && row.threads < row.contestant.cores)
      short_teams.push_back(
          fmt::format("{} ran on as few as {} of its threads.", run.name(index), row.threads));
    simulated |= !summary && row.predicted();
    const auto baseline = baseline_of(results, row.contestant);
    if (!baseline) continue;
    curve.panel = speedup_axis(run, results.rows[*baseline]);
    curve.by_cores[cores] = run.speedup(index);
    if (summary && summary->team && summary->speedup)
      curve.on_equal_cores[cores] = cell_if_enough(summary->speedup->on_equal_cores);
  }
  Table table = table_of(curves, "summary",
                         fmt::format("Speed-up of {} on {}", subject_of(results), results.environment.cpu));
  table.notes = baseline_notes(run);
  if (!table.notes.empty())
    table.notes.back() += fmt::format(" {}: the time on one core.", curves.time_heading);
  explain_equal_cores(table, run);
  table.notes.insert(table.notes.end(), short_teams.begin(), short_teams.end());
  table.remarks = {fmt::format(
      "A speed-up is a median of paired ratios, from {}. A time is the baseline's median over that.",
      support::counted(results.rounds(), "round"))};
  if (run.measured.size() < run.rows.size())
    table.remarks.push_back(fmt::format("Not measured: more than the {} that the run had.",
                                        bench::cores_text(results.environment.cores)));
  if (simulated) table.remarks.push_back(prediction_note(results));
  if (results.job() != bench::Job::operation &&
      std::ranges::any_of(curves.all, [](const Curve& curve) { return !curve.by_cores.empty(); }))
    section.figures.push_back(cores_figure("scaling", table.title, curves, true, run.choice));
  section.tables.push_back(std::move(table));
}

void add_peers(Section& section, const ShownRun& run) {
  Table by_host = run.table("peers-by-host", "Speed-up over the peers on one core, by the state of the host",
                            {"over", "quiet", "disturbed"});
  Curves curves{run.label_headings(), ""};
  curves.label_headings.emplace_back("over");
  for (const auto& [row, summary] : run.measured) {
    for (const bench::Comparison& peer : summary.peers) {
      const bench::Contestant& other = run.results.rows[peer.row].contestant;
      std::vector<std::string> labels = run.labels(row);
      labels.push_back(other.job == bench::Job::chain ? other.peer : describe(other));
      Curve& curve = curves.with(labels);
      curve.by_cores[row.contestant.cores] = measured_cell(peer.ratio);
      if (summary.team) curve.on_equal_cores[row.contestant.cores] = cell_if_enough(peer.on_equal_cores);
      if (!peer.when_disturbed) continue;
      std::vector<Cell>& cells = by_host.rows.emplace_back(labels.begin(), labels.end());
      cells.insert(cells.end(), {cell_if_enough(peer.when_quiet), measured_cell(*peer.when_disturbed)});
    }
  }
  Table table = table_of(curves, "peers", "Speed-up over the peers");
  for (std::size_t row = 0; row < run.results.rows.size(); ++row) {
    for (const char* note : peer_notes(run.results.rows[row].contestant))
      table.notes.push_back(run.name(row) + ' ' + note);
  }
  explain_equal_cores(table, run);
  by_host.remarks = {
      fmt::format("Before and after a round, a fixed loop took at most {} times its best time (quiet) or "
                  "over {} times (disturbed).",
                  bench::equal_tolerance, bench::quiet_tolerance)};
  section.tables.insert(section.tables.end(), {table, by_host});
}

}  // namespace esidh::render
