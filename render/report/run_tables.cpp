#include "render/report/run_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/results/warnings.hpp"
#include "render/report/figures.hpp"
#include "render/report/run_notes.hpp"
#include "render/report/shown_run.hpp"
#include "render/tables/columns.hpp"
#include "render/tables/formats.hpp"

namespace esidh::render {
namespace {

Cell plan_cell(const ShownRun& run, const bench::Row& row) {
  return row.predicted() ? run.time(row.predicted_total_ns(), Source::simulated) : Cell();
}

/// The rate of the total that the other tables show. Its interval is as wide as that of the median.
Cell rate_cell(const bench::Timing& total) {
  Cell cell(1e9 / total.paired_ns, 1, Source::measured);
  const double scale = 1e9 / total.paired_ns * total.median_ns.value;
  if (const auto& ends = total.median_ns.interval) cell.interval = {scale / ends->high, scale / ends->low};
  return cell;
}

std::string batch_items(const bench::Results& results) {
  return results.job() == bench::Job::chain ? "chains" : "exchanges";
}

void add_rates(Section& section, const ShownRun& run) {
  const std::string items = batch_items(run.results);
  Curves curves{run.label_headings(), ""};
  for (const auto& [row, summary] : run.measured) {
    Curve& curve = curves.with(run.labels(row));
    curve.panel = fmt::format("{} per second", items);
    curve.by_cores[std::max(row.contestant.cores, 1)] = rate_cell(summary.total);
  }
  Table& table = section.tables.emplace_back(
      table_of(curves, "throughput", items == "chains" ? "Chains per second" : "Exchanges per second"));
  table.notes = {fmt::format(
      "Independent {} in batches. A peer runs one at a time, unless it is marked as a batch.", items)};
  section.figures.push_back(cores_figure("throughput", table.title, curves, false, run.choice));
}

void add_times(Section& section, const ShownRun& run) {
  const bench::JobDescription& job = description_of(run.results.job());
  Table table = run.table("phases", fmt::format("Milliseconds for {}", subject_of(run.results)), {"cores"});
  const std::size_t parts = job.parts.size() > 1 ? job.parts.size() : 0;
  for (const bench::JobPart& part : job.parts.first(parts)) table.headings.emplace_back(part.heading);
  table.headings.insert(table.headings.end(), {"total", "best tenth"});
  bool predicted = false;
  std::set<double> setups;
  for (const auto& [row, summary] : run.measured) {
    std::vector<Cell> cells;
    for (const bench::Timing& part : std::span(summary.parts).first(parts))
      cells.push_back(run.time(part.paired_ns));
    const bench::Timing& total = summary.total;
    cells.insert(cells.end(), {run.time(total.paired_ns), run.time(std::min(total.p10_ns, total.paired_ns)),
                               plan_cell(run, row)});
    run.add(table, row, cells);
    predicted |= row.predicted();
    if (row.setup_ns > 0) setups.insert(static_cast<double>(row.setup_ns) / 1e6);
  }
  if (run.results.job() == bench::Job::exchange)
    table.notes = {"gen: key generation. agree: key agreement, without validation."};
  if (job.first_in_total > 0)
    table.notes = {"The total leaves out key generation, and the validation of its keys."};
  table.remarks = {
      "Every output was checked. A total is the baseline's median over the row's speed-up, and its parts "
      "share "
      "it as their medians do. Best tenth: the tenth percentile of the total."};
  if (predicted) {
    table.headings.emplace_back("plan");
    table.remarks.push_back("Plan: the total on equal cores at their best speed. " +
                            prediction_note(run.results));
  }
  if (!setups.empty())
    table.remarks.push_back(fmt::format("Set-up is not included: {:.1f} to {:.1f} ms for a row.",
                                        *setups.begin(), *setups.rbegin()));
  if (parts > 0) section.figures.push_back(phases_figure(table, job, run.choice));
  section.tables.push_back(std::move(table));
}

/// Every row of the run, with every figure.
Table long_table(const ShownRun& run) {
  const bench::Results& results = run.results;
  const auto parts = description_of(results.job()).parts;
  Table table{"summary", "", {"set", "variant", "schedule", "back end", "cores", "threads", "model"}};
  if (results.job() == bench::Job::operation) table.headings[1] = "operation";
  if (run.shows_degrees)
    table.headings.insert(table.headings.end(), bench::degree_headings.begin(), bench::degree_headings.end());
  for (const bench::JobPart& part : parts) table.headings.emplace_back(part.heading);
  table.headings.insert(table.headings.end(),
                        {"total", results.has_batches() ? batch_items(results) + "/s" : "plan", "speed-up",
                         "equal cores", "own speed-up", "capacity", "efficiency"});
  const std::size_t first_peer = table.headings.size();
  for (const std::size_t index : run.rows) {
    const bench::Row& row = results.rows[index];
    const bench::Contestant& who = row.contestant;
    std::vector<Cell>& cells = table.rows.emplace_back(
        std::vector<Cell>{who.params + (who.compressed ? " compressed" : ""),
                          who.peer + who.variant + who.operation, who.method(), who.backend,
                          count_cell(who.cores), count_cell(row.threads), who.is_peer() ? "" : who.model});
    if (run.shows_degrees) cells.insert(cells.end(), {who.numbers.alice_degree, who.numbers.bob_degree});
    const std::optional<bench::Summary>& summary = run.summaries[index];
    for (std::size_t part = 0; part < parts.size(); ++part) {
      cells.push_back(summary           ? run.time(summary->parts[part].paired_ns)
                      : row.predicted() ? run.time(row.predicted_ns[part], Source::simulated)
                                        : Cell());
    }
    cells.insert(cells.end(),
                 {summary ? run.time(summary->total.paired_ns) : Cell(),
                  results.has_batches() && summary ? Cell(1e9 / summary->total.paired_ns, 1, Source::measured)
                                                   : plan_cell(run, row),
                  run.speedup(index)});
    if (!summary) continue;
    if (const auto& team = summary->team) {
      const auto equal = summary->speedup ? summary->speedup->on_equal_cores : std::nullopt;
      cells.insert(cells.end(), {equal ? measured_cell(*equal) : Cell(), measured_cell(team->shown_speedup),
                                 measured_cell(team->shown_capacity), measured_cell(team->efficiency)});
    }
    cells.resize(first_peer);
    for (const bench::Comparison& peer : summary->peers) cells.push_back(measured_cell(peer.ratio));
    for (std::size_t peer = table.headings.size() - first_peer; peer < summary->peers.size(); ++peer)
      table.headings.push_back(peer == 0 ? "vs peer" : fmt::format("vs peer {}", peer + 1));
  }
  return table;
}

}  // namespace

std::vector<std::string> labels_of(const bench::Row& row) {
  const bench::Contestant& who = row.contestant;
  const std::string set = (who.job == bench::Job::chain ? expression(who.params) : who.params) +
                          (who.compressed ? " compressed" : "");
  if (who.job == bench::Job::operation)
    return {who.operation, set, who.backend.empty() ? "" : who.model, who.backend};
  // A chain has no variant, and a column with only the peer's name would move into the caption.
  if (who.is_peer() && who.job == bench::Job::chain) return {set, "", "", "", who.peer};
  if (who.is_peer()) return {set, who.peer, "", "", ""};
  return {set, row.automatic ? "auto" : who.variant, who.method(), who.model, who.backend};
}

Section run_section(const bench::Results& results, SeriesChoice& choice) {
  const ShownRun run(results, choice);
  Section section{
      fmt::format("Run on {}{}{}", results.environment.cpu, results.date.empty() ? "" : ", ", results.date),
      facts_of(results)};
  if (run.rows.empty()) return section;
  section.warnings = doubts_about(results, run.summaries);
  add_scaling(section, run);
  section.tables[0].long_form = std::make_shared<Table>(long_table(run));
  add_teams(section, run);
  add_peers(section, run);
  if (!run.measured.empty() && results.has_batches()) add_rates(section, run);
  if (!run.measured.empty() && results.job() != bench::Job::operation) add_times(section, run);
  std::erase_if(section.tables, [](const Table& table) { return table.rows.empty(); });
  if (results.slow_thread > 1)
    section.set_caveat(fmt::format("The second thread of each team was made {:g} times slower on purpose.",
                                   results.slow_thread));
  return section;
}

std::string to_text(const bench::Results& results) {
  SeriesChoice all;
  Section section = run_section(results, all);
  const bench::Environment& environment = results.environment;
  std::string text = wrapped(fmt::format("Measured on {} with {} available, built by {}.", environment.cpu,
                                         bench::cores_text(environment.cores), environment.compiler));
  // What matters most comes last, where it stays on the screen.
  std::ranges::reverse(section.tables);
  for (const Table& table : section.tables) text += '\n' + to_text(table);
  if (!section.warnings.empty()) text += '\n';
  for (const std::string& line : section.warnings) text += wrapped("Warning: " + line);
  return text;
}

}  // namespace esidh::render
