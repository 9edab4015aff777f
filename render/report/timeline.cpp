#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "bench/predict/chrome_trace.hpp"
#include "core/fp_asm/backends.hpp"
#include "esidh/error.hpp"
#include "protocol/exchange_plan.hpp"
#include "render/report/figures.hpp"
#include "render/report/run_tables.hpp"
#include "render/tables/escapes.hpp"
#include "support/json_reader.hpp"

namespace esidh::render {
namespace {

using Json = nlohmann::json;
using support::JsonReader;

constexpr std::size_t most_schedules = 4;

/// A trace may have millions, so a task's name is kept only once.
struct TracedTask {
  int core = 0;
  double start = 0;
  double length = 0;
  const std::string* operation = nullptr;
};

/// One process of a trace. Times are in microseconds.
struct TracedSchedule {
  std::string title;
  int cores = 0;
  std::vector<TracedTask> tasks;
  std::map<std::string, double> starts;                              ///< This says when each phase starts.
  std::vector<std::pair<std::string, std::vector<TreeEdge>>> edges;  ///< These are each phase's, in turn.
};

double read_time(const JsonReader& event, const std::string& key) {
  constexpr double longest = 1e15;
  const Json& time = event.member(key);
  event.expect(time.is_number() && time >= 0 && time <= longest, key, "a time from 0 to 10^15");
  return time.get<double>();
}

/// Only the multiplications and evaluations of a strategy have a prime.
void read_edge(const JsonReader& event, const std::string& name, int core, TracedSchedule& schedule) {
  if (!event.has("args") || !event.object("args").has("prime")) return;
  const JsonReader args = event.object("args");
  const std::string phase = event.text("cat");
  auto found = std::ranges::find_if(schedule.edges, [&](const auto& each) { return each.first == phase; });
  if (found == schedule.edges.end()) found = schedule.edges.insert(found, {phase, {}});
  const bool multiplies = name.starts_with("multiply");
  found->second.push_back({multiplies, args.whole<int>("prime"),
                           args.whole("curve", TreeEdge::limit) + (multiplies ? 0 : 1),
                           args.whole("position", TreeEdge::limit), core});
}

void read_event(const JsonReader& event, TracedSchedule& schedule, std::set<std::string>& names) {
  const std::string type = event.text("ph");
  const std::string name = printable(event.text("name"));
  if (type == "M" && name == "process_name") schedule.title = printable(event.object("args").text("name"));
  if (type != "X" && !(type == "M" && name == "thread_name")) return;
  const int thread = event.whole<int>("tid", Options::max_cores);
  event.expect(thread > 0, "tid", "at least 1");
  schedule.cores = std::max(schedule.cores, thread);
  if (type != "X") return;
  const double start = read_time(event, "ts");
  schedule.tasks.push_back({thread - 1, start, read_time(event, "dur"), &*names.insert(name).first});
  double& phase_start = schedule.starts.try_emplace(printable(event.text("cat")), start).first->second;
  phase_start = std::min(phase_start, start);
  read_edge(event, name, thread - 1, schedule);
}

/// The schedules that have tasks, by their cores in ascending order. `names` keeps the names of their tasks.
std::vector<TracedSchedule> read_trace(const support::LongJson& trace, std::set<std::string>& names) {
  const JsonReader file(trace, "use a file that `esidh plan --trace` wrote");
  std::map<int, TracedSchedule> processes;
  file.for_each_object("traceEvents", [&](const JsonReader& event) {
    read_event(event, processes[event.whole<int>("pid")], names);
  });
  std::vector<TracedSchedule> schedules;
  for (auto& [process, schedule] : processes) {
    if (!schedule.tasks.empty()) schedules.push_back(std::move(schedule));
  }
  file.expect(!schedules.empty(), "traceEvents", "a list with at least one task");
  std::ranges::stable_sort(schedules, {}, &TracedSchedule::cores);
  return schedules;
}

Figure timeline_figure(std::span<const TracedSchedule> schedules) {
  std::string caption =
      "Simulated. White is waiting. In a plan with the paper's costs, a millisecond stands for a million "
      "cycles.";
  if (schedules.size() > most_schedules) {
    caption += fmt::format(" Of {} schedules, the {} with the most cores.", schedules.size(), most_schedules);
    schedules = schedules.last(most_schedules);
  }
  Json drawing = {{"kind", "timeline"}};
  for (const TracedSchedule& schedule : schedules) {
    Json tasks = Json::array();
    for (const auto& [core, start, length, operation] : schedule.tasks)
      tasks.push_back({core, start, length, *operation});
    drawing["panels"].push_back({{"title", schedule.title},
                                 {"cores", schedule.cores},
                                 {"phases", schedule.starts},
                                 {"tasks", std::move(tasks)}});
  }
  return {"timeline", "What each core does, simulated", caption, drawing.dump()};
}

/// The options of a row, if this version can plan it. Its set is built in, so the name is never a path.
std::optional<Options> plannable(const bench::Row& row) {
  const bench::Contestant& who = row.contestant;
  if (!row.measured() || who.is_peer() || who.cores < 1 || who.batch > 0 || who.compressed ||
      who.job != bench::Job::exchange || who.departures != bench::Departures{})
    return std::nullopt;
  const std::optional<Parameters> parameters = builtin_set(who.params, who.numbers);
  if (!parameters) return std::nullopt;
  try {
    Options options;
    options.set("variant", who.variant);
    options.set("schedule", who.schedule);
    options.set("model", who.model);
    options.set("cores", std::to_string(who.cores));
    protocol::require_fit(options.variant, protocol::setting_of(*parameters));
    return parameters->prime_bits() == who.prime_bits ? std::optional(options) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

struct PlannedRow {
  const bench::Row* row;
  Options options;
};

/// Under each schedule of these rows, the variant and the model of the best one.
Figure plan_timeline(const std::vector<PlannedRow>& rows, const PlannedRow& best, SeriesChoice& choice) {
  const bench::Contestant& chosen = best.row->contestant;
  // The run may come from a machine with a back end that this one lacks.
  Backend backend = Backend::automatic;
  for (const fp_asm::BackendRecord& record : fp_asm::backends()) {
    if (record.name == chosen.backend && record.runs_here()) backend = record.id;
  }
  const protocol::CompiledSetting operations(
      protocol::setting_of(Parameters::load(chosen.params), best.options.model), backend);
  const engine::Costs costs = protocol::Overrides{}.costs_of(operations, best.options.model);
  std::string text;
  bench::ChromeTrace trace([&](std::string_view piece) { text += piece; }, 1000 / costs.per_unit);
  std::set<std::string> schedules;
  for (const auto& [row, options] : rows) {
    const bench::Contestant& who = row->contestant;
    if (who.params != chosen.params || who.variant != chosen.variant || who.cores != chosen.cores) continue;
    if (who.model != chosen.model || !schedules.insert(who.schedule).second) continue;
    const bench::Forecast planned = bench::forecast(operations.setting(), options, costs.model);
    const std::string variant = row->automatic ? fmt::format("auto ({})", who.variant) : who.variant;
    trace.begin_process(
        printable(choice.renamed(fmt::format("{} {}, {},", who.params, variant, who.schedule))), who.cores);
    for (const bench::Phase phase : bench::phases)
      trace.add_phase(description_of(bench::Job::exchange).parts[phase].key, planned.phases[phase]);
  }
  trace.finish();
  std::set<std::string> names;
  Figure figure = timeline_figure(read_trace({text, "planned trace"}, names));
  figure.caption = fmt::format(
      "Simulated with the built-in costs of the {} back end, not with the run's own. White is waiting.",
      to_string(operations.backend()));
  return figure;
}

}  // namespace

Section trace_section(const support::LongJson& trace) {
  std::set<std::string> names;
  std::vector<TracedSchedule> schedules = read_trace(trace, names);
  Section section{.title = "Simulated schedule", .figures = {timeline_figure(schedules)}};
  std::vector<DrawnTree> trees;
  for (TracedSchedule& schedule : schedules) {
    for (auto& [phase, edges] : schedule.edges)
      trees.push_back({phase + ": " + schedule.title, schedule.cores, std::move(edges)});
  }
  section.add(strategy_figure(std::move(trees)));
  return section;
}

std::optional<Figure> planned_timeline_figure(const bench::Results& results, SeriesChoice& choice) {
  std::vector<PlannedRow> rows;
  for (const bench::Row& row : results.rows) {
    if (!choice.admits(labels_of(row))) continue;
    if (const auto options = plannable(row)) rows.push_back({&row, *options});
  }
  if (rows.empty()) return std::nullopt;
  const auto rank = [](const PlannedRow& each) {
    return std::tuple(-each.options.cores, -each.row->contestant.prime_bits, each.row->predicted_total_ns());
  };
  return plan_timeline(rows, *std::ranges::min_element(rows, {}, rank), choice);
}

}  // namespace esidh::render
