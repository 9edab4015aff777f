#include "cli/bench_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "bench/results/summary.hpp"
#include "cli/console.hpp"
#include "cli/table.hpp"

namespace esidh::cli {
namespace {

using bench::Contestant;
using bench::Row;
using bench::Summary;

constexpr bench::PerPhase<const char*> phase_headings = {"gen A", "gen B", "agree A", "agree B"};
constexpr const char* nothing = "-";

/// To three significant digits, or to the microsecond.
std::string milliseconds(double nanoseconds) {
  const double value = nanoseconds / 1e6;
  return fmt::format("{:.{}f}", value, value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0);
}

std::string simulated_milliseconds(std::int64_t nanoseconds) {
  return fmt::format("~{}", milliseconds(static_cast<double>(nanoseconds)));
}

std::string ratio_text(const bench::Ratio& ratio) {
  if (!ratio.interval) return fmt::format("{:.2f}", ratio.value);
  return fmt::format("{:.2f} ({:.2f}-{:.2f})", ratio.value, ratio.interval->low, ratio.interval->high);
}

std::string count_text(int count) { return count == 0 ? nothing : std::to_string(count); }

class BenchTable {
 public:
  explicit BenchTable(const bench::Results& results)
      : results_(results), summaries_(bench::summarise(results)) {}

  [[nodiscard]] std::string render() const {
    return join_lines(heading()) + '\n' + render_table(columns()) + '\n' + join_lines(notes());
  }

 private:
  static std::string join_lines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += printable(line) + '\n';
    return text;
  }

  /// What our own rows have for one option.
  [[nodiscard]] std::set<std::string> choices(std::string Contestant::*option) const {
    std::set<std::string> values;
    for (const Row& row : results_.rows) {
      if (!row.contestant.is_peer()) values.insert(row.contestant.*option);
    }
    return values;
  }

  [[nodiscard]] std::vector<std::string> heading() const {
    const bench::Environment& environment = results_.environment;
    return {
        fmt::format("{}; available cores: {}", environment.cpu, environment.cores),
        fmt::format("Back end: {}. Schedule: {}. Model: {}. Compiler: {}.",
                    fmt::join(choices(&Contestant::backend), ", "),
                    fmt::join(choices(&Contestant::schedule), ", "),
                    fmt::join(choices(&Contestant::model), ", "), environment.compiler),
        fmt::format("Measured wall-clock milliseconds: tenth percentile of {} interleaved round{}, outputs "
                    "checked.",
                    results_.rounds(), results_.rounds() == 1 ? "" : "s")};
  }

  [[nodiscard]] Column about_rows(std::string heading, Align align,
                                  const std::function<std::string(const Row&)>& cell) const {
    Column column = {std::move(heading), align};
    for (const Row& row : results_.rows) column.cells.push_back(cell(row));
    return column;
  }

  /// `simulated`, if given, fills the rows that have only a prediction.
  [[nodiscard]] Column measured(std::string heading, Align align,
                                const std::function<std::string(const Summary&)>& cell,
                                const std::function<std::string(const Row&)>& simulated = {}) const {
    Column column = {std::move(heading), align};
    for (std::size_t i = 0; i < summaries_.size(); ++i) {
      const auto& summary = summaries_[i];
      const Row& row = results_.rows[i];
      column.cells.push_back(summary                        ? cell(*summary)
                             : simulated && row.predicted() ? simulated(row)
                                                            : nothing);
    }
    return column;
  }

  [[nodiscard]] std::vector<Column> columns() const {
    std::vector<Column> out;
    out.push_back(about_rows("set", Align::left, [](const Row& row) { return row.contestant.params; }));
    out.push_back(about_rows("variant", Align::left, [](const Row& row) {
      return row.contestant.is_peer() ? row.contestant.peer : row.contestant.variant;
    }));
    const auto add_if_it_varies = [&](const char* heading, std::string Contestant::*option) {
      if (choices(option).size() < 2) return;
      out.push_back(about_rows(heading, Align::left, [&](const Row& row) {
        return row.contestant.is_peer() ? std::string() : row.contestant.*option;
      }));
    };
    add_if_it_varies("schedule", &Contestant::schedule);
    add_if_it_varies("model", &Contestant::model);
    add_if_it_varies("backend", &Contestant::backend);
    out.push_back(
        about_rows("cores", Align::right, [](const Row& row) { return count_text(row.contestant.cores); }));
    out.push_back(about_rows("used", Align::right, [](const Row& row) { return count_text(row.threads); }));

    for (const bench::Phase phase : bench::phases) {
      out.push_back(measured(
          phase_headings[phase], Align::right,
          [&](const Summary& s) { return milliseconds(s.phases[phase].p10_ns); },
          [&](const Row& row) { return simulated_milliseconds(row.predicted_ns[phase]); }));
    }
    out.push_back(
        measured("total", Align::right, [](const Summary& s) { return milliseconds(s.total.p10_ns); }));
    out.push_back(
        measured("median", Align::right, [](const Summary& s) { return milliseconds(s.total.median_ns); }));
    if (results_.has_batches()) {
      out.push_back(measured("exchanges/s", Align::right, [](const Summary& s) {
        return fmt::format("{:.1f}", s.exchanges_per_second());
      }));
    } else {
      out.push_back(about_rows("plan", Align::right, [](const Row& row) {
        return row.predicted() ? simulated_milliseconds(row.predicted_total_ns()) : nothing;
      }));
    }
    out.push_back(measured(
        "speed-up", Align::left,
        [](const Summary& s) { return s.speedup ? ratio_text(s.speedup->ratio) : nothing; },
        [&](const Row& row) {
          const auto ratio = bench::predicted_speedup(results_, row);
          return ratio ? fmt::format("~{:.2f}", *ratio) : nothing;
        }));

    std::size_t peer_columns = 0;
    for (const auto& summary : summaries_) {
      if (summary) peer_columns = std::max(peer_columns, summary->peers.size());
    }
    for (std::size_t i = 0; i < peer_columns; ++i) {
      out.push_back(measured(bench::peer_heading(i), Align::left, [&](const Summary& s) {
        return i < s.peers.size() ? ratio_text(s.peers[i].ratio) : nothing;
      }));
    }
    return out;
  }

  [[nodiscard]] std::vector<std::string> notes() const {
    std::vector<std::string> lines = {
        "used: threads that really ran. median: of the total. " +
        (results_.rounds() >= bench::min_rounds_for_interval
             ? "In brackets: 95% confidence interval."
             : fmt::format("Intervals need {} rounds.", bench::min_rounds_for_interval))};
    lines.emplace_back(
        results_.has_batches()
            ? "Our rows run batches; their times are per exchange."
            : "~: simulated, with costs calibrated during this run. plan: the predicted total.");
    for (std::string& note : ratio_notes(results_, summaries_)) lines.push_back(std::move(note));

    std::set<double> setups;
    std::set<int> unmeasured;
    for (const Row& row : results_.rows) {
      const Contestant& contestant = row.contestant;
      if (!row.measured()) unmeasured.insert(contestant.cores);
      if (row.measured() && !contestant.is_peer()) setups.insert(static_cast<double>(row.setup_ns));
      if (contestant.is_unchecked())
        lines.push_back(describe(contestant) +
                        " has its own format and bases: its two sides are checked only against each other.");
      if (contestant.own_bob_layout) {
        lines.push_back(describe(contestant) +
                        " lays Bob's secret out its own way: his key is validated, not compared.");
      }
    }
    if (!setups.empty()) {
      lines.push_back(fmt::format("Set-up is not included: {} to {} ms for a row.",
                                  milliseconds(*setups.begin()), milliseconds(*setups.rbegin())));
    }
    if (!unmeasured.empty()) {
      lines.push_back(
          fmt::format("Not measured: rows with {} or more cores, which this process does not have.",
                      *unmeasured.begin()));
    }
    return lines;
  }

  const bench::Results& results_;
  std::vector<std::optional<Summary>> summaries_;
};

}  // namespace

std::string render_bench_table(const bench::Results& results) { return BenchTable(results).render(); }

}  // namespace esidh::cli
