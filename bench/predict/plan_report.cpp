#include "bench/predict/plan_report.hpp"

#include <fmt/format.h>

#include <utility>

#include "bench/predict/chrome_trace.hpp"
#include "support/files.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::bench {
namespace {

using OrderedJson = nlohmann::ordered_json;

double ratio(strategies::Time a, strategies::Time b) {
  return b == 0 ? 1 : static_cast<double>(a) / static_cast<double>(b);
}

OrderedJson write_plan(const PlanReport& report, const PlanReport::Entry& entry) {
  OrderedJson plan{{"params", report.params},
                   {"prime", report.numbers.prime},
                   {"alice_degree", report.numbers.alice_degree},
                   {"bob_degree", report.numbers.bob_degree},
                   {"cores", entry.forecast.cores},
                   {"variant", entry.variant},
                   {"automatic", report.automatic},
                   {"schedule", to_string(report.schedule)},
                   {"model", to_string(report.model)}};
  for (std::size_t row = 0; row < entry.figures.size(); ++row) {
    plan[row < phases.size() ? description_of(Job::exchange).parts[row].key : "total"] =
        write_figures(entry.figures[row], report.one_core[row].time,
                      entry.forecast.phases[0].timeline.capacity, report.costs.per_unit);
  }
  for (const Phase phase : phases)
    add_arrangement(plan[description_of(Job::exchange).parts[phase].key], entry.forecast.phases[phase].plan);
  return plan;
}

}  // namespace

void add_speeds(OrderedJson& object, const strategies::Paces& paces) {
  for (const strategies::Time pace : paces) object["speeds"].push_back(ratio(strategies::full_pace, pace));
}

void add_arrangement(OrderedJson& object, const strategies::Plan& plan) {
  if (plan.graph.parts.size() < 2) return;
  for (const core::PrimePower& part : plan.graph.parts) object["order"].push_back(part.ell);
  object["trees"] = plan.graph.one_tree ? 1 : plan.graph.parts.size();
}

OrderedJson write_figures(const Figures& figures, strategies::Time serial_time, double capacity,
                          double per_unit) {
  const auto in_unit = [&](strategies::Time time) { return static_cast<double>(time) / per_unit; };
  const core::FieldCounts& field = figures.field;
  return {{"time", in_unit(figures.time)},
          {"speedup", ratio(serial_time, figures.time)},
          {"utilisation", ratio(figures.work, figures.time) / capacity},
          {"lower_bound", in_unit(figures.lower_bound)},
          {"critical_path", in_unit(figures.critical_path)},
          {"work", in_unit(figures.work)},
          {"operations", figures.operations},
          {"fp2",
           {{"mul", field.mul},
            {"sqr", field.sqr},
            {"add", field.add},
            {"reduce", field.reduce},
            {"invert", field.invert}}}};
}

PlanReport::PlanReport(const Parameters& set, const protocol::CompiledSetting& operations,
                       engine::Costs given_costs, const Options& options,
                       const protocol::Overrides& overrides, const std::vector<int>& cores)
    : params(set.name()),
      numbers(numbers_of(set)),
      schedule(options.schedule),
      model(operations.setting().model),
      automatic(options.variant == Variant::automatic && operations.setting().is_extended()),
      costs(std::move(given_costs)),
      departures{overrides.strategy_name(), overrides.devices_off()},
      strategies(serial_strategies(operations.setting(), costs.model)),
      one_trees{one_tree_of(operations.setting(), Role::alice, costs.model),
                one_tree_of(operations.setting(), Role::bob, costs.model)} {
  one_core = figures_of(forecasts(operations.setting(), options, costs.model, {1}, overrides)[0], operations);
  for (Forecast& forecast : forecasts(operations.setting(), options, costs.model, cores, overrides)) {
    std::vector<Figures> figures = figures_of(forecast, operations);
    std::string variant = overrides.name_of(forecast.variant);
    entries.push_back({std::move(forecast), std::move(variant), std::move(figures)});
  }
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
  first.departures.write(object);
  add_speeds(object, first.costs.model.paces);
  std::string last_set;
  for (const PlanReport& report : reports) {
    for (const PlanReport::Entry& entry : report.entries) {
      OrderedJson& plan = object["plans"].emplace_back(write_plan(report, entry));
      if (report.costs.source != first.costs.source) plan["costs"] = report.costs.source;
    }
    // The serial strategies are the same in every variant and schedule. They are those of the first model.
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
    for (const auto& [planned, variant, figures] : report.entries) {
      std::string title = report.params + ' ' + variant;
      if (report.model != Options{}.model) title += fmt::format(", {}", to_string(report.model));
      trace.begin_process(title + report.departures.unless_default(report.schedule), planned.cores);
      for (const Phase phase : phases)
        trace.add_phase(description_of(Job::exchange).parts[phase].key, planned.phases[phase]);
    }
  }
  trace.finish();
}

}  // namespace esidh::bench
