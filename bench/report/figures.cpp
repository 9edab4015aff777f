#include "bench/report/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/report/run_table.hpp"
#include "bench/results/summary.hpp"
#include "bench/tables/escapes.hpp"
#include "bench/tables/layout.hpp"

namespace esidh::bench {
namespace {

using Json = nlohmann::json;

/// More would not be legible.
constexpr std::size_t most_pairings = 150;

/// The run, split so that an eSIDH set stays with the SIDH set that it is sized to match. Smallest first.
std::vector<Results> split_by_size(const Results& results) {
  std::vector<Results> parts;
  for (const Row& row : results.rows) {
    const auto is_rival = [&](const Row& other) {
      return are_rivals(row.contestant, other.contestant) || are_rivals(other.contestant, row.contestant);
    };
    auto part = std::find_if(parts.begin(), parts.end(), [&](const Results& candidate) {
      return std::any_of(candidate.rows.begin(), candidate.rows.end(), is_rival);
    });
    if (part == parts.end()) {
      part = parts.insert(part, {results.environment, results.date, results.seed, results.interrupted, {}});
    }
    part->rows.push_back(row);
  }
  std::stable_sort(parts.begin(), parts.end(), [](const Results& a, const Results& b) {
    return a.rows[0].contestant.prime_bits < b.rows[0].contestant.prime_bits;
  });
  return parts;
}

/// Such as "p751 and p765".
std::string sets_of(const std::vector<const Row*>& rows) {
  std::set<std::string> names;
  std::string text;
  for (const Row* row : rows) {
    const std::string& name = row->contestant.params;
    if (names.insert(name).second) text += (text.empty() ? "" : " and ") + printable(name);
  }
  return text;
}

/// The options that tell rows of one variant apart in this run, such as ", per-curve".
class OptionLabel {
 public:
  explicit OptionLabel(const Results& results)
      : schedule_(varies(results, &Contestant::schedule)),
        model_(varies(results, &Contestant::model)),
        backend_(varies(results, &Contestant::backend)) {}

  std::string operator()(const Contestant& contestant) const {
    return printable((schedule_ ? ", " + contestant.schedule : "") + (model_ ? ", " + contestant.model : "") +
                     (backend_ ? ", " + contestant.backend : ""));
  }

 private:
  bool schedule_;
  bool model_;
  bool backend_;
};

std::string machine_of(const Results& results) {
  const int cores = results.environment.cores;
  return printable(fmt::format("{}, {} core{}", results.environment.cpu, cores, cores == 1 ? "" : "s"));
}

/// The curves of rows that share a baseline. `summaries` are those of `part`.
Json scaling_panel(const Results& part, const std::vector<std::optional<Summary>>& summaries,
                   std::size_t baseline, const std::vector<const Row*>& rows, const OptionLabel& options) {
  std::map<std::string, std::set<std::string>> sets_with_variant;
  for (const Row* row : rows) sets_with_variant[row->contestant.variant].insert(row->contestant.params);

  std::map<std::pair<std::string, std::string>, Json> curves;
  for (const Row* row : rows) {
    const Contestant& who = row->contestant;
    const bool ambiguous = sets_with_variant[who.variant].size() > 1;
    const std::string name = printable(ambiguous ? who.params + ' ' + who.variant : who.variant);
    Json& curve = curves[{name, options(who)}];
    if (curve.is_null()) {
      curve = {{"name", name},
               {"options", options(who)},
               {"measured", Json::array()},
               {"simulated", Json::array()}};
    }
    if (const auto& summary = summaries[row - part.rows.data()]; summary && summary->speedup) {
      const Ratio& ratio = summary->speedup->ratio;
      const Interval ends = ratio.interval.value_or(Interval{ratio.value, ratio.value});
      curve["measured"].push_back({who.cores, ratio.value, ends.low, ends.high});
    }
    if (const auto ratio = predicted_speedup(part, *row)) curve["simulated"].push_back({who.cores, *ratio});
  }
  const Contestant& base = part.rows[baseline].contestant;
  Json panel = {{"title", sets_of(rows)},
                {"baseline", printable(base.params + ' ' + base.variant) + options(base) + ", 1 core"}};
  for (auto& [key, curve] : curves) panel["curves"].push_back(std::move(curve));
  return panel;
}

Json phase_bar(const Row& row, const OptionLabel& options) {
  const Contestant& who = row.contestant;
  Json bar = {
      {"label", who.is_peer() ? printable(describe(who))
                              : fmt::format("{}{}, {} core{}", printable(who.params + ' ' + who.variant),
                                            options(who), who.cores, who.cores == 1 ? "" : "s")},
      {"group", who.cores}};
  for (const Phase phase : phases) bar["ms"].push_back(tenth_percentile(row.samples_ns[phase]) / 1e6);
  return bar;
}

}  // namespace

std::optional<Figure> scaling_figure(const Results& results) {
  const OptionLabel options(results);
  Json panels = Json::array();
  bool short_of_threads = false;
  for (const Results& part : split_by_size(results)) {
    std::map<std::size_t, std::vector<const Row*>> by_baseline;
    for (const Row& row : part.rows) {
      if (row.contestant.is_peer() || row.contestant.cores < 1) continue;
      if (const auto baseline = baseline_of(part, row.contestant)) by_baseline[*baseline].push_back(&row);
      short_of_threads |= row.measured() && row.threads < row.contestant.cores;
    }
    const auto summaries = summarise(part);
    for (const auto& [baseline, rows] : by_baseline) {
      panels.push_back(scaling_panel(part, summaries, baseline, rows, options));
    }
  }
  if (panels.empty()) return std::nullopt;
  std::string caption =
      "A full exchange, relative to the row named in each panel. Solid lines are measured, with 95% "
      "confidence intervals from five rounds on. Dashed lines are simulated, and relative to that row's "
      "simulated time.";
  if (short_of_threads) caption += " Some rows ran on fewer threads than cores: see the table.";
  return Figure{"scaling", "Speed-up against cores", caption,
                Json{{"kind", "scaling"}, {"machine", machine_of(results)}, {"panels", panels}}.dump()};
}

std::optional<Figure> throughput_figure(const Results& results) {
  if (!results.has_batches()) return std::nullopt;
  const OptionLabel options(results);
  std::map<std::string, Json> curves;
  Json peers = Json::array();
  for (const Row& row : results.rows) {
    if (!row.measured()) continue;
    const Contestant& who = row.contestant;
    const double rate = 1e9 / tenth_percentile(row.totals_ns());
    if (who.is_peer()) {
      peers.push_back({printable(describe(who)), rate});
    } else {
      curves[printable(who.params + ' ' + who.variant) + options(who)].push_back({who.cores, rate});
    }
  }
  return Figure{
      "throughput", "Exchanges per second",
      "Measured: independent full exchanges in batches. A peer runs one at a time, on one core.",
      Json{{"kind", "throughput"}, {"machine", machine_of(results)}, {"curves", curves}, {"peers", peers}}
          .dump()};
}

std::optional<Figure> phases_figure(const Results& results) {
  const OptionLabel options(results);
  Json panels = Json::array();
  for (const Results& part : split_by_size(results)) {
    std::set<int> cores;
    for (const Row& row : part.rows) {
      if (row.measured() && !row.contestant.is_peer()) cores.insert(row.contestant.cores);
    }
    std::vector<const Row*> rows;
    for (const Row& row : part.rows) {
      const Contestant& who = row.contestant;
      if (row.measured() && (who.is_peer() || who.cores == *cores.begin() || who.cores == *cores.rbegin())) {
        rows.push_back(&row);
      }
    }
    if (rows.empty()) continue;
    std::stable_sort(rows.begin(), rows.end(), [](const Row* a, const Row* b) {
      return std::tie(a->contestant.cores, a->contestant.schedule) <
             std::tie(b->contestant.cores, b->contestant.schedule);
    });
    Json panel = {{"title", sets_of(rows)}};
    for (const Row* row : rows) panel["bars"].push_back(phase_bar(*row, options));
    panels.push_back(std::move(panel));
  }
  if (panels.empty()) return std::nullopt;
  return Figure{
      "phases", "Time per phase",
      "The tenth percentile of each phase, on the fewest and the most cores that were measured. The "
      "number is their sum.",
      Json{{"kind", "phases"}, {"machine", machine_of(results)}, {"panels", panels}}.dump()};
}

std::optional<Figure> published_figure(const Table& table) {
  if (table.pairings.empty()) return std::nullopt;
  Json pairs = Json::array();
  for (const auto& [label, published, ours] : table.pairings) {
    if (pairs.size() == most_pairings) break;
    Json pair = {{"label", printable(label)}, {"published", published}, {"source", to_string(ours.source)}};
    if (ours.value) pair["ours"] = *ours.value;
    if (ours.interval) pair["interval"] = *ours.interval;
    pairs.push_back(std::move(pair));
  }
  std::string caption = "Each of our figures beside the published one. A bar is a 95% confidence interval.";
  if (pairs.size() < table.pairings.size()) {
    caption += fmt::format(" These are the first {} of {}.", pairs.size(), table.pairings.size());
  }
  return Figure{table.id + "-published", "Ours against published", caption,
                Json{{"kind", "published"}, {"title", printable(table.title)}, {"pairs", pairs}}.dump()};
}

}  // namespace esidh::bench
