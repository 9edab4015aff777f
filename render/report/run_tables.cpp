#include "render/report/run_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/results/control.hpp"
#include "bench/results/warnings.hpp"
#include "render/report/curves.hpp"
#include "render/report/figures.hpp"
#include "render/report/run_notes.hpp"
#include "render/runs/cells.hpp"
#include "render/tables/columns.hpp"
#include "render/tables/formats.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

void add_notes(Table& table, const std::vector<std::string>& notes) {
  table.notes.insert(table.notes.end(), notes.begin(), notes.end());
}

Cell count_cell(int count) { return count == 0 ? Cell() : Cell(count, 0, Source::none); }

class RunTables {
 public:
  RunTables(const bench::Results& results, SeriesChoice& choice)
      : results_(results),
        summaries_(summarise(results)),
        job_(description_of(results.job())),
        unit_(unit_of(results.job())),
        shows_degrees_(results.shows_degrees()) {
    for (std::size_t row = 0; row < results.rows.size(); ++row) {
      if (choice.admits(labels_of(results.rows[row]))) shown_.push_back(row);
    }
  }

  [[nodiscard]] Section section() const {
    Section section{fmt::format("Run on {}{}{}", results_.environment.cpu, results_.date.empty() ? "" : ", ",
                                results_.date),
                    facts_of(results_)};
    if (shown_.empty()) return section;
    section.warnings = doubts_about(results_, summaries_);
    const bool on_cores = results_.job() != bench::Job::operation;

    const Curves scaling = speedups();
    section.tables.push_back(summary_table(scaling));
    if (on_cores &&
        std::ranges::any_of(scaling.all, [](const Curve& curve) { return !curve.by_cores.empty(); }))
      section.figures.push_back(cores_figure("scaling", section.tables.back().title, scaling, true));
    for (const Table& table : {means_table(), teams_table(), distances_table(), efficiency_table(),
                               peers_table(), host_states_table()}) {
      if (!table.rows.empty()) section.tables.push_back(table);
    }
    if (const Curves batches = rates(); results_.has_batches() && !batches.all.empty()) {
      Table& table = section.tables.emplace_back(Table{"throughput", "Exchanges per second"});
      fill_with(table, batches);
      table.notes = {
          "From the median time of independent exchanges in batches. A peer runs one at a time, unless it is "
          "marked as a batch."};
      section.figures.push_back(cores_figure("throughput", table.title, batches, false));
    }
    if (Table times = phases_table(); on_cores && !times.rows.empty()) {
      if (job_.parts.size() > 1) section.figures.push_back(phases_figure(times, job_));
      section.tables.push_back(std::move(times));
    }
    if (results_.slow_thread > 1) {
      section.note_on_all(fmt::format("The second thread of each team was made {:g} times slower on purpose.",
                                      results_.slow_thread));
    }
    return section;
  }

 private:
  [[nodiscard]] std::vector<std::string> label_headings() const {
    if (results_.job() == bench::Job::operation) return {"operation", "set", "model", "back end"};
    std::vector<std::string> headings{results_.job() == bench::Job::chain ? "prime" : "set", "variant",
                                      "schedule", "model", "back end"};
    if (shows_degrees_)
      headings.insert(headings.end(), bench::degree_headings.begin(), bench::degree_headings.end());
    return headings;
  }

  [[nodiscard]] std::vector<std::string> labels_at(std::size_t row) const {
    std::vector<std::string> labels = labels_of(results_.rows[row]);
    const bench::SetNumbers& numbers = results_.rows[row].contestant.numbers;
    if (shows_degrees_) labels.insert(labels.end(), {numbers.alice_degree, numbers.bob_degree});
    return labels;
  }

  /// A peer stands under one core.
  [[nodiscard]] int cores_of(std::size_t row) const {
    return std::max(results_.rows[row].contestant.cores, 1);
  }

  /// The labels, then the cores.
  [[nodiscard]] Table table_by_row(std::string id, std::string title) const {
    Table table{std::move(id), std::move(title), label_headings()};
    table.headings.emplace_back("cores");
    table.labels = table.headings.size();
    return table;
  }
  std::vector<Cell>& add_row_of(Table& table, std::size_t row) const {
    const std::vector<std::string> labels = labels_at(row);
    std::vector<Cell>& cells = table.rows.emplace_back(labels.begin(), labels.end());
    cells.push_back(count_cell(results_.rows[row].contestant.cores));
    return cells;
  }

  [[nodiscard]] Cell speedup_cell(std::size_t row) const {
    if (const auto& summary = summaries_[row]) {
      if (!summary->speedup) return {};
      return measured_cell(summary->speedup->row == row ? bench::Estimate{1} : summary->speedup->ratio);
    }
    const auto ratio = predicted_speedup(results_, results_.rows[row]);
    return ratio ? Cell(*ratio, 2, Source::simulated) : Cell();
  }
  static Cell equal_cores_cell(const std::optional<bench::Comparison>& comparison, const char* otherwise) {
    return comparison && comparison->on_equal_cores ? measured_cell(*comparison->on_equal_cores)
                                                    : Cell(otherwise);
  }
  [[nodiscard]] Cell time_cell(const bench::Timing& timing) const {
    return unit_.cell(timing.median_ns.value, Source::measured);
  }
  [[nodiscard]] Cell plan_cell(const bench::Row& row) const {
    return row.predicted() ? unit_.cell(row.predicted_total_ns(), Source::simulated) : Cell();
  }

  [[nodiscard]] Curves speedups() const {
    Curves curves{label_headings(), std::string(unit_.name)};
    for (const std::size_t row : shown_) {
      Curve& curve = curves.with(labels_at(row));
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (summary && cores_of(row) == 1) curve.time = time_cell(summary->total);
      const auto baseline = baseline_of(results_, results_.rows[row].contestant);
      if (!baseline) continue;
      const bench::Contestant& base = results_.rows[*baseline].contestant;
      curve.panel = fmt::format("speed-up over one-core {}",
                                base.extended ? base.params + ' ' + base.variant : base.params);
      curve.by_cores[cores_of(row)] = speedup_cell(row);
      if (summary && summary->team)
        curve.on_equal_cores[cores_of(row)] = equal_cores_cell(summary->speedup, "too few rounds");
    }
    return curves;
  }

  [[nodiscard]] std::string equal_cores_note() const {
    std::set<long> crossings;
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (summary && summary->team && !summary->team->on_equal_cores.empty())
        crossings.insert(std::lround(summary->team->on_equal_cores[0].crossing_ns));
    }
    const std::string rounds =
        "Equal cores: over the rounds whose control found the cores equal and undisturbed";
    if (crossings.empty()) return rounds + '.';
    if (crossings.size() == 1) return fmt::format("{}, at a crossing of {} ns.", rounds, *crossings.begin());
    return fmt::format("{}, each at one crossing from {} to {} ns.", rounds, *crossings.begin(),
                       *crossings.rbegin());
  }

  [[nodiscard]] Table summary_table(const Curves& scaling) const {
    Table table{"summary",
                fmt::format("Speed-up of {} on {}", subject_of(results_), results_.environment.cpu)};
    fill_with(table, scaling);
    table.notes = {
        fmt::format("{}: the median time on one core. A speed-up is a median of paired ratios, from {}.",
                    unit_.name, support::counted(results_.rounds(), "round"))};
    std::vector<std::size_t> unmeasured;
    std::ranges::copy_if(shown_, std::back_inserter(unmeasured),
                         [&](std::size_t row) { return !summaries_[row]; });
    if (std::ranges::any_of(shown_, [&](std::size_t row) { return results_.rows[row].has_control(); }))
      table.notes[0] += ' ' + equal_cores_note();
    add_notes(table, baseline_notes(results_, shown_));
    if (!unmeasured.empty())
      table.notes.push_back(fmt::format("Not measured: more than the {} that the run had.",
                                        bench::cores_text(results_.environment.cores)));
    add_notes(table, prediction_notes(results_, unmeasured));
    for (const std::size_t row : shown_) {
      const bench::Row& each = results_.rows[row];
      if (each.measured() && each.threads < each.contestant.cores)
        table.notes.push_back(
            fmt::format("{} ran on as few as {} of its threads.", describe(each.contestant), each.threads));
    }
    table.long_form = std::make_shared<Table>(long_table());
    return table;
  }

  [[nodiscard]] Table teams_table() const {
    Table table = table_by_row("teams", "What a team makes of its cores");
    table.headings.insert(table.headings.end(), {"own speed-up", "capacity", "efficiency", "clean rounds"});
    bench::Samples crossings;
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (!summary || !summary->team) continue;
      const bench::TeamSummary& team = *summary->team;
      std::vector<Cell>& cells = add_row_of(table, row);
      cells.insert(cells.end(), {measured_cell(team.own_speedup), measured_cell(team.capacity),
                                 measured_cell(team.efficiency),
                                 Cell(static_cast<double>(team.clean_rounds), 0, Source::none)});
      const bench::Samples& own = results_.rows[row].control.crossing_ns;
      crossings.insert(crossings.end(), own.begin(), own.end());
    }
    if (table.rows.empty()) return table;
    table.notes = {
        "Own speed-up: over the same options on one core. Capacity: what the same cores deliver on "
        "independent one-core jobs, in units of one core alone. Efficiency: the first over the second, taken "
        "in each round.",
        fmt::format("A flag took {:.0f} to {:.0f} ns to cross between cores, in four rounds out of five.",
                    bench::quantile(crossings, 0.1), bench::quantile(crossings, 0.9))};
    return table;
  }

  /// It has rows only if some team may fall back.
  [[nodiscard]] Table means_table() const {
    Table table = table_by_row("fallback", "Speed-up by mean time, with and without falling back");
    table.headings.insert(table.headings.end(), {"speed-up", "fewest threads"});
    if (std::ranges::all_of(results_.rows,
                            [](const bench::Row& row) { return row.contestant.departures.with.empty(); }))
      return table;
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (!summary || !summary->speedup || cores_of(row) == 1) continue;
      std::vector<Cell>& cells = add_row_of(table, row);
      cells.insert(cells.end(), {Cell(summary->speedup->of_means, 2, Source::measured),
                                 count_cell(results_.rows[row].threads)});
    }
    table.notes = {
        "The baseline's mean time over the team's. Unlike a median, it holds the rare long waits."};
    return table;
  }

  [[nodiscard]] Table distances_table() const {
    Table table = table_by_row("distances", "Equal cores, by their distance");
    table.headings.insert(table.headings.end(), {"crossing, ns", "own speed-up", "rounds"});
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (!summary || !summary->team) continue;
      for (const auto& [ratio, crossing_ns, rounds] : summary->team->on_equal_cores) {
        std::vector<Cell>& cells = add_row_of(table, row);
        cells.insert(cells.end(), {Cell(crossing_ns, 0, Source::measured), measured_cell(ratio),
                                   count_cell(static_cast<int>(rounds))});
      }
    }
    table.notes = {
        "The crossing is the time that a flag takes from one core to the next. Other tables give a team's "
        "first line."};
    return table;
  }

  [[nodiscard]] Table efficiency_table() const {
    Table table = table_by_row("efficiency", "Efficiency on equal and on unequal cores");
    table.headings.insert(table.headings.end(), {"equal", "at ns", "unequal", "at ns"});
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (!summary || !summary->team) continue;
      const std::array both{summary->team->efficiency_when_equal, summary->team->efficiency_when_unequal};
      if (!both[0] && !both[1]) continue;
      std::vector<Cell>& cells = add_row_of(table, row);
      for (const std::optional<bench::AtDistance>& found : both) {
        cells.push_back(found ? measured_cell(found->ratio) : Cell("too few rounds"));
        cells.push_back(found ? Cell(found->crossing_ns, 0, Source::measured) : Cell());
      }
    }
    table.notes = {fmt::format(
        "In the control of a round, the slowest core took at most {} times as long as the fastest (equal) or "
        "at least {} times (unequal). Each figure is from the rounds of one crossing, which follows it.",
        bench::equal_tolerance, bench::unequal_threshold)};
    return table;
  }

  [[nodiscard]] Table peers_table() const {
    Curves curves{label_headings(), ""};
    curves.label_headings.emplace_back("over");
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (!summary) continue;
      for (const bench::Comparison& peer : summary->peers) {
        std::vector<std::string> labels = labels_at(row);
        labels.push_back(describe(results_.rows[peer.row].contestant));
        Curve& curve = curves.with(labels);
        curve.by_cores[cores_of(row)] = measured_cell(peer.ratio);
        if (summary->team) curve.on_equal_cores[cores_of(row)] = equal_cores_cell(peer, "too few rounds");
      }
    }
    Table table{"peers", "Speed-up over the peers"};
    fill_with(table, curves);
    table.notes = peer_notes(results_);
    if (std::ranges::any_of(curves.all, [](const Curve& curve) { return !curve.on_equal_cores.empty(); }))
      table.notes.push_back(equal_cores_note());
    return table;
  }

  /// It has rows only if the host was disturbed for a part of the run.
  [[nodiscard]] Table host_states_table() const {
    Table table{"peers-by-host", "Speed-up over the peers on one core, by the state of the host",
                label_headings()};
    table.headings.emplace_back("over");
    table.labels = table.headings.size();
    table.headings.insert(table.headings.end(), {"quiet", "disturbed"});
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (!summary) continue;
      for (const bench::Comparison& peer : summary->peers) {
        if (!peer.when_disturbed) continue;
        const std::vector<std::string> labels = labels_at(row);
        std::vector<Cell>& cells = table.rows.emplace_back(labels.begin(), labels.end());
        cells.insert(cells.end(), {describe(results_.rows[peer.row].contestant),
                                   peer.when_quiet ? measured_cell(*peer.when_quiet) : Cell("too few rounds"),
                                   measured_cell(*peer.when_disturbed)});
      }
    }
    table.notes = {
        fmt::format("Before and after a round, a fixed loop took at most {} times its best time (quiet) or "
                    "over {} times (disturbed).",
                    bench::equal_tolerance, bench::quiet_tolerance)};
    return table;
  }

  [[nodiscard]] Curves rates() const {
    Curves curves{label_headings(), ""};
    for (const std::size_t row : shown_) {
      if (!summaries_[row]) continue;
      Curve& curve = curves.with(labels_at(row));
      curve.panel = "exchanges per second";
      bench::Samples per_second = results_.rows[row].totals_ns();
      for (double& each : per_second) each = 1e9 / each;
      curve.by_cores[cores_of(row)] = measured_cell(bench::median_of(per_second, results_.seconds), 1);
    }
    return curves;
  }

  [[nodiscard]] Table phases_table() const {
    Table table = table_by_row("phases", fmt::format("Milliseconds for {}", subject_of(results_)));
    const std::size_t parts = job_.parts.size() > 1 ? job_.parts.size() : 0;
    for (const bench::JobPart& part : job_.parts.first(parts)) table.headings.emplace_back(part.heading);
    table.headings.insert(table.headings.end(), {"total", "best tenth"});
    std::vector<std::size_t> measured;
    for (const std::size_t row : shown_) {
      const std::optional<bench::Summary>& summary = summaries_[row];
      if (!summary) continue;
      measured.push_back(row);
      std::vector<Cell>& cells = add_row_of(table, row);
      for (std::size_t part = 0; part < parts; ++part) cells.push_back(time_cell(summary->parts[part]));
      cells.insert(cells.end(),
                   {time_cell(summary->total), unit_.cell(summary->total.p10_ns, Source::measured),
                    plan_cell(results_.rows[row])});
    }
    table.notes = {"Medians, with every output checked. Best tenth: the tenth percentile of the total."};
    if (results_.job() == bench::Job::exchange)
      table.notes[0] += " gen: key generation. agree: key agreement, without validation.";
    if (job_.first_in_total > 0)
      table.notes[0] += " The total leaves out key generation, and the validation of its keys.";
    if (const auto notes = prediction_notes(results_, measured); !notes.empty()) {
      table.headings.emplace_back("plan");
      table.notes.push_back("Plan: the total on equal cores at their best speed. " + notes[0]);
    }
    add_notes(table, setup_notes(results_, measured));
    return table;
  }

  /// Every row of the run, with every figure.
  [[nodiscard]] Table long_table() const {
    Table table{"summary", "", {"set", "variant", "schedule", "back end", "cores", "threads", "model"}};
    if (results_.job() == bench::Job::operation) table.headings[1] = "operation";
    if (shows_degrees_)
      table.headings.insert(table.headings.end(), bench::degree_headings.begin(),
                            bench::degree_headings.end());
    for (const bench::JobPart& part : job_.parts) table.headings.emplace_back(part.heading);
    table.headings.insert(table.headings.end(),
                          {"total", results_.has_batches() ? "exchanges/s" : "plan", "speed-up",
                           "equal cores", "own speed-up", "capacity", "efficiency"});
    const std::size_t first_peer = table.headings.size();
    for (const std::size_t index : shown_) {
      const bench::Row& row = results_.rows[index];
      const bench::Contestant& who = row.contestant;
      std::vector<Cell>& cells = table.rows.emplace_back(
          std::vector<Cell>{who.params + (who.compressed ? " compressed" : ""),
                            who.peer + who.variant + who.operation, who.method(), who.backend,
                            count_cell(who.cores), count_cell(row.threads), who.is_peer() ? "" : who.model});
      if (shows_degrees_) cells.insert(cells.end(), {who.numbers.alice_degree, who.numbers.bob_degree});
      const std::optional<bench::Summary>& summary = summaries_[index];
      for (std::size_t part = 0; part < job_.parts.size(); ++part) {
        cells.push_back(summary           ? time_cell(summary->parts[part])
                        : row.predicted() ? unit_.cell(row.predicted_ns[part], Source::simulated)
                                          : Cell());
      }
      cells.push_back(summary ? time_cell(summary->total) : Cell());
      cells.push_back(results_.has_batches() && summary
                          ? Cell(1e9 / summary->total.median_ns.value, 1, Source::measured)
                          : plan_cell(row));
      cells.push_back(speedup_cell(index));
      if (!summary) continue;
      if (const auto& team = summary->team)
        cells.insert(cells.end(), {equal_cores_cell(summary->speedup, ""), measured_cell(team->own_speedup),
                                   measured_cell(team->capacity), measured_cell(team->efficiency)});
      cells.resize(first_peer);
      for (const bench::Comparison& peer : summary->peers) cells.push_back(measured_cell(peer.ratio));
      for (std::size_t peer = table.headings.size() - first_peer; peer < summary->peers.size(); ++peer)
        table.headings.push_back(peer == 0 ? "vs peer" : fmt::format("vs peer {}", peer + 1));
    }
    return table;
  }

  const bench::Results& results_;
  bench::Summaries summaries_;
  const bench::JobDescription& job_;
  TimeUnit unit_;
  bool shows_degrees_;
  std::vector<std::size_t> shown_;  ///< Indices of rows.
};

}  // namespace

std::vector<std::string> labels_of(const bench::Row& row) {
  const bench::Contestant& who = row.contestant;
  const std::string set = who.params + (who.compressed ? " compressed" : "");
  if (who.job == bench::Job::operation)
    return {who.operation, set, who.backend.empty() ? "" : who.model, who.backend};
  // A chain has no variant, and a column with only the peer's name would move into the caption.
  if (who.is_peer() && who.job == bench::Job::chain) return {set, "", "", "", who.peer};
  if (who.is_peer()) return {set, who.peer, "", "", ""};
  return {set, row.automatic ? "auto" : who.variant, who.method(), who.model, who.backend};
}

Section run_section(const bench::Results& results, SeriesChoice& choice) {
  return RunTables(results, choice).section();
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
