#include "bench/predict/plan_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bench/predict/chrome_trace.hpp"
#include "esidh/detail/exchange_plan.hpp"
#include "esidh/detail/files.hpp"
#include "esidh/detail/json_reader.hpp"

namespace esidh::bench {
namespace {

using OrderedJson = nlohmann::ordered_json;
using strategies::Op;

double ratio(strategies::Time a, strategies::Time b) {
  return b == 0 ? 1 : static_cast<double>(a) / static_cast<double>(b);
}

}  // namespace

PlanReport::PlanReport(std::string set_name, const detail::Operations& operations, Costs given_costs,
                       Options options, const std::vector<int>& cores)
    : params(std::move(set_name)),
      schedule(options.schedule),
      model(operations.shape().model),
      costs(std::move(given_costs)),
      strategies(serial_strategies(operations.shape(), costs.model)) {
  const auto entry_for = [&](int count) {
    options.cores = count;
    Entry entry{forecast(operations.shape(), options, costs.model), {}};
    entry.figures = figures_of(entry.forecast, operations);
    return entry;
  };
  one_core = entry_for(1).figures;
  for (const int count : cores) entries.push_back(entry_for(count));
}

double PlanReport::speed_up(const Entry& entry, std::size_t row) const {
  return ratio(one_core[row].time, entry.figures[row].time);
}

double PlanReport::utilisation(const Entry& entry, std::size_t row) {
  return ratio(entry.figures[row].work, entry.forecast.cores * entry.figures[row].time);
}

std::string PlanReport::to_json() const {
  OrderedJson object{{"format", detail::stored_format},
                     {"kind", "plan"},
                     {"label", "simulated"},
                     {"params", params},
                     {"schedule", to_string(schedule)},
                     {"model", to_string(model)},
                     {"costs", costs.source},
                     {"unit", costs.unit}};
  for (const Entry& entry : entries) {
    OrderedJson plan{{"cores", entry.forecast.cores}, {"variant", to_string(entry.forecast.variant)}};
    for (std::size_t row = 0; row < entry.figures.size(); ++row) {
      const Figures& figures = entry.figures[row];
      const core::FieldCounts& field = figures.field;
      plan[std::string(row < phases.size() ? phase_names[row] : "total")] = {
          {"time", in_unit(figures.time)},
          {"speedup", speed_up(entry, row)},
          {"utilisation", utilisation(entry, row)},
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
    object["plans"].push_back(std::move(plan));
  }
  for (const auto& [role, degree, list] : strategies) {
    object["serial_strategies"].push_back({{"role", to_string(role)}, {"degree", degree}, {"list", list}});
  }
  return detail::json_text(object, 2);
}

std::string PlanReport::to_chrome_trace() const {
  // Published cycles are shown as if each were a nanosecond.
  ChromeTrace trace(1000 / costs.per_unit);
  for (const Entry& entry : entries) {
    trace.begin_process(fmt::format("{} {} on {} cores (simulated)", params,
                                    to_string(entry.forecast.variant), entry.forecast.cores),
                        entry.forecast.cores);
    for (const Phase phase : phases) trace.add_phase(phase_names[phase], entry.forecast.phases[phase]);
  }
  return trace.finish();
}

ChainReport::ChainReport(const strategies::BareChain& chain, int cores, Schedule schedule)
    : leaves(chain.spec.parts[0].steps()) {
  const strategies::Plan serial = plan_phase(chain.spec, chain.costs, 1, strategies::Schedule::graph);
  serial_optimum = simulate(serial, chain.costs).makespan;
  serial_strategy = list_notation(serial.strategies[0]);
  result.plan = plan_phase(chain.spec, chain.costs, cores, detail::planner_schedule(schedule),
                           strategies::thorough_effort);
  result.timeline = simulate(result.plan, chain.costs);
}

int ChainReport::count(bool evaluations) const {
  const auto& tasks = result.plan.graph.tasks;
  return static_cast<int>(std::count_if(tasks.begin(), tasks.end(), [&](const auto& task) {
    return (task.op == Op::evaluate) == evaluations;
  }));
}

std::string ChainReport::to_json() const {
  const auto& [plan, timeline] = result;
  OrderedJson object{{"format", detail::stored_format},
                     {"kind", "chain-plan"},
                     {"label", "simulated"},
                     {"leaves", leaves},
                     {"cores", timeline.lanes},
                     {"makespan", timeline.makespan},
                     {"lower_bound", timeline.lower_bound()},
                     {"serial_optimum", serial_optimum},
                     {"serial_strategy", serial_strategy},
                     {"tasks", OrderedJson::array()}};
  for (std::size_t step = 0; step < plan.graph.tasks.size(); ++step) {
    const strategies::Task& task = plan.graph.tasks[step];
    const bool evaluates = task.op == Op::evaluate;
    object["tasks"].push_back({{"op", evaluates ? "eval" : "mul"},
                               {"point", {task.curve + (evaluates ? 1 : 0), task.position}},
                               {"core", plan.ordering.steps[step].lane},
                               {"start", timeline.start[step]}});
  }
  return detail::json_text(object, -1);
}

std::string ChainReport::to_chrome_trace() const {
  ChromeTrace trace(1e-3);
  trace.begin_process(fmt::format("{} leaves on {} cores (simulated)", leaves, result.timeline.lanes),
                      result.timeline.lanes);
  trace.add_phase("chain", result);
  return trace.finish();
}

}  // namespace esidh::bench
