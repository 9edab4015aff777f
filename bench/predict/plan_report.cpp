#include "bench/predict/plan_report.hpp"

#include <fmt/format.h>

#include <utility>

#include "bench/predict/chrome_trace.hpp"
#include "protocol/exchange_plan.hpp"
#include "support/files.hpp"
#include "support/json_reader.hpp"
#include "support/text.hpp"

namespace esidh::bench {
namespace {

using OrderedJson = nlohmann::ordered_json;
using strategies::Op;

double ratio(strategies::Time a, strategies::Time b) {
  return b == 0 ? 1 : static_cast<double>(a) / static_cast<double>(b);
}

/// Adds the speed of each core, in units of the fastest, if they were given.
void add_speeds(OrderedJson& object, const strategies::Paces& paces) {
  for (const strategies::Time pace : paces) object["speeds"].push_back(ratio(strategies::full_pace, pace));
}

OrderedJson write_plan(const PlanReport& report, const PlanReport::Entry& entry) {
  OrderedJson plan{{"params", report.params},
                   {"prime", report.numbers.prime},
                   {"alice_degree", report.numbers.alice_degree},
                   {"bob_degree", report.numbers.bob_degree},
                   {"cores", entry.forecast.cores},
                   {"variant", to_string(entry.forecast.variant)},
                   {"automatic", report.automatic}};
  for (std::size_t row = 0; row < entry.figures.size(); ++row) {
    const Figures& figures = entry.figures[row];
    const core::FieldCounts& field = figures.field;
    plan[row < phases.size() ? description_of(Job::exchange).parts[row].key : "total"] = {
        {"time", report.in_unit(figures.time)},
        {"speedup", report.speed_up(entry, row)},
        {"utilisation", PlanReport::utilisation(entry, row)},
        {"lower_bound", report.in_unit(figures.lower_bound)},
        {"critical_path", report.in_unit(figures.critical_path)},
        {"work", report.in_unit(figures.work)},
        {"operations", figures.operations},
        {"fp2",
         {{"mul", field.mul},
          {"sqr", field.sqr},
          {"add", field.add},
          {"reduce", field.reduce},
          {"invert", field.invert}}}};
  }
  return plan;
}

OrderedJson write_schedule(const ChainReport& report) {
  const auto& [plan, timeline] = report.result;
  OrderedJson object{{"cores", timeline.cores},
                     {"makespan", timeline.makespan},
                     {"lower_bound", timeline.lower_bound()},
                     {"tasks", OrderedJson::array()}};
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
    const strategies::Task& task = plan.graph.tasks[index];
    const bool evaluates = task.op == Op::evaluate;
    object["tasks"].push_back({{"op", evaluates ? "eval" : "mul"},
                               {"point", {task.curve + (evaluates ? 1 : 0), task.position}},
                               {"core", plan.ordering.tasks[index].core},
                               {"start", timeline.start[index]}});
  }
  return object;
}

}  // namespace

PlanReport::PlanReport(const Parameters& set, const protocol::CompiledSetting& operations, Costs given_costs,
                       const Options& options, const std::vector<int>& cores)
    : params(set.name()),
      numbers(numbers_of(set)),
      schedule(options.schedule),
      model(operations.setting().model),
      automatic(options.variant == Variant::automatic && operations.setting().is_extended()),
      costs(std::move(given_costs)),
      strategies(serial_strategies(operations.setting(), costs.model)) {
  one_core = figures_of(forecasts(operations.setting(), options, costs.model, {1})[0], operations);
  for (Forecast& forecast : forecasts(operations.setting(), options, costs.model, cores)) {
    std::vector<Figures> figures = figures_of(forecast, operations);
    entries.push_back({std::move(forecast), std::move(figures)});
  }
}

double PlanReport::speed_up(const Entry& entry, std::size_t row) const {
  return ratio(one_core[row].time, entry.figures[row].time);
}

double PlanReport::utilisation(const Entry& entry, std::size_t row) {
  return ratio(entry.figures[row].work, entry.figures[row].time) / entry.forecast.phases[0].timeline.capacity;
}

std::string to_json(const std::vector<PlanReport>& reports) {
  const PlanReport& first = reports.at(0);
  OrderedJson object{{"format", support::stored_format},
                     {"kind", "plan"},
                     {"label", "simulated"},
                     {"params", first.params},
                     {"schedule", to_string(first.schedule)},
                     {"model", to_string(first.model)},
                     {"costs", first.costs.source},
                     {"unit", first.costs.unit}};
  add_speeds(object, first.costs.model.paces);
  std::string last_set;
  for (const PlanReport& report : reports) {
    for (const PlanReport::Entry& entry : report.entries) {
      OrderedJson& plan = object["plans"].emplace_back(write_plan(report, entry));
      if (report.costs.source != first.costs.source) plan["costs"] = report.costs.source;
    }
    // The serial strategies are the same in every variant.
    if (std::exchange(last_set, report.params) == report.params) continue;
    for (const auto& [role, degree, list] : report.strategies)
      object["serial_strategies"].push_back(
          {{"params", report.params}, {"role", to_string(role)}, {"degree", degree}, {"list", list}});
  }
  return support::json_text(object, 2);
}

void write_chrome_trace(const support::Sink& sink, const std::vector<PlanReport>& reports) {
  // Published cycles are shown as if each were a nanosecond.
  ChromeTrace trace(sink, 1000 / reports.at(0).costs.per_unit);
  for (const PlanReport& report : reports) {
    for (const auto& [planned, figures] : report.entries) {
      trace.begin_process(fmt::format("{} {} on {} (simulated)", report.params, to_string(planned.variant),
                                      support::counted(planned.cores, "core")),
                          planned.cores);
      for (const Phase phase : phases)
        trace.add_phase(description_of(Job::exchange).parts[phase].key, planned.phases[phase]);
    }
  }
  trace.finish();
}

std::vector<ChainReport> chain_reports(const strategies::BareChain& chain, const std::vector<int>& cores,
                                       Schedule schedule) {
  const strategies::Plan serial = plan_phase(chain.spec, chain.costs, 1, Schedule::graph);
  strategies::Planner planner(chain.spec, chain.costs, schedule, strategies::thorough_effort);
  std::vector<ChainReport> reports;
  for (const int count : cores) {
    strategies::Plan plan = planner.plan(count);
    strategies::Timeline timeline = simulate(plan, chain.costs);
    reports.push_back({.leaves = strategies::steps_of(chain.spec.parts[0]),
                       .result = {std::move(plan), std::move(timeline)},
                       .serial_optimum = simulate(serial, chain.costs).makespan,
                       .serial_strategy = list_notation(serial.strategies[0]),
                       .paces = chain.costs.paces});
  }
  return reports;
}

std::string to_json(const std::vector<ChainReport>& reports) {
  const ChainReport& first = reports.at(0);
  OrderedJson object{{"format", support::stored_format},
                     {"kind", "chain-plan"},
                     {"label", "simulated"},
                     {"leaves", first.leaves},
                     {"serial_optimum", first.serial_optimum},
                     {"serial_strategy", first.serial_strategy}};
  add_speeds(object, first.paces);
  object.update(write_schedule(first));
  if (reports.size() == 1) return support::json_text(object, -1);
  // The plans are joined as text, since one tree of all their tasks would take many times the memory.
  std::string text = object.dump();
  text.back() = ',';
  for (const ChainReport& report : reports)
    text.append(&report == &first ? R"("plans":[)" : ",").append(write_schedule(report).dump());
  return text + "]}\n";
}

void write_chrome_trace(const support::Sink& sink, const std::vector<ChainReport>& reports) {
  ChromeTrace trace(sink, 1e-3);
  for (const ChainReport& report : reports) {
    const int cores = report.result.timeline.cores;
    trace.begin_process(fmt::format("{} on {} (simulated)", support::counted(report.leaves, "leaf", "leaves"),
                                    support::counted(cores, "core")),
                        cores);
    trace.add_phase("chain", report.result);
  }
  trace.finish();
}

}  // namespace esidh::bench
