#include "bench/predict/chain_report.hpp"

#include <utility>

#include "bench/predict/chrome_trace.hpp"
#include "bench/predict/plan_report.hpp"
#include "core/torsion/parameter_set.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::bench {
namespace {

PhaseForecast simulated_plan(strategies::Planner& planner, int cores, const strategies::CostModel& costs) {
  strategies::Plan plan = planner.plan(cores);
  strategies::Timeline timeline = simulate(plan, costs);
  return {std::move(plan), std::move(timeline)};
}

nlohmann::ordered_json write_entry(const ChainReport& report, const ChainReport::Entry& entry,
                                   bool with_real_tasks) {
  const auto& [plan, timeline] = entry.result;
  nlohmann::ordered_json object{
      {"cores", timeline.cores}, {"schedule", to_string(entry.schedule)}, {"makespan", timeline.makespan}};
  if (report.real) {
    object["makespan"] = static_cast<double>(timeline.makespan) / report.costs.per_unit;
    object.update(write_figures(entry.figures, report.serial_time, timeline.capacity, report.costs.per_unit));
    add_arrangement(object, plan);
  } else {
    object.update(
        {{"lower_bound", timeline.lower_bound()}, {"bound_for_any_tree", entry.bound_for_any_tree}});
  }
  if (!report.real || with_real_tasks) object["tasks"] = write_tasks(plan, timeline, report.costs.per_unit);
  return object;
}

}  // namespace

ChainReport bare_chain_report(const strategies::BareChain& chain, const ChainChoices& choices,
                              std::int64_t effort) {
  const strategies::Plan serial = plan_phase(chain.spec, chain.costs, 1, Schedule::graph);
  ChainReport report{.leaves = strategies::run_of(chain.spec.parts[0]).count,
                     .costs = {chain.costs, "", "", 1},
                     .departures = departures_of(choices.overrides),
                     .serial_time = simulate(serial, chain.costs).makespan,
                     .serial_lists = {list_notation(serial.strategies[0])}};
  for (const Schedule schedule : choices.schedules) {
    strategies::Planner planner(chain.spec, chain.costs, {schedule, choices.overrides.without}, effort,
                                choices.overrides.chain_strategy);
    for (const int cores : choices.cores) {
      ChainReport::Entry& entry = report.entries.emplace_back(
          ChainReport::Entry{schedule, simulated_plan(planner, cores, chain.costs)});
      entry.bound_for_any_tree = chain.bound_for_any_tree(report.serial_time, entry.result.timeline.capacity);
    }
  }
  return report;
}

ChainReport real_chain_report(const protocol::ChainSetting& chain, const engine::Operations& operations,
                              engine::Costs costs, const ChainChoices& choices, const Observer& observer) {
  ChainReport report{.real = chain,
                     .leaves = strategies::first_steps(chain.planned_parts(), chain.shape.dimension).back(),
                     .costs = std::move(costs),
                     .departures = {choices.overrides.strategy_name(), choices.overrides.devices_off()}};
  const strategies::CostModel& model = report.costs.model;
  const strategies::Plan serial = chain_planner(chain, model, Schedule::graph).plan(1);
  report.serial_time = simulate(serial, model).total();
  report.one_tree = one_tree_of(serial);
  for (const core::PrimePower& part : chain.parts)
    report.serial_lists.push_back(chain.shape.dimension == 2 ? list_notation(serial.strategies[0])
                                                             : serial_list(part, model));
  const auto in_all = static_cast<double>(choices.schedules.size() * choices.cores.size());
  for (const Schedule schedule : choices.schedules) {
    strategies::Planner planner = chain_planner(chain, model, schedule, choices.overrides);
    for (const int cores : choices.cores) {
      observer.progress("planning", static_cast<double>(report.entries.size()) / in_all);
      ChainReport::Entry& entry =
          report.entries.emplace_back(ChainReport::Entry{schedule, simulated_plan(planner, cores, model)});
      entry.figures = figures_of(entry.result, operations);
    }
  }
  return report;
}

std::string to_json(const ChainReport& report, bool with_real_tasks) {
  nlohmann::ordered_json object{{"format", support::stored_format},
                                {"kind", "chain-plan"},
                                {"label", "simulated"},
                                {"leaves", report.leaves}};
  if (const auto& chain = report.real) {
    object.update({{"prime", core::prime_expression(chain->prime)},
                   {"degree", core::Factored{chain->parts}.to_string()},
                   {"points", chain->points},
                   {"model", to_string(chain->model)},
                   {"costs", report.costs.source},
                   {"unit", report.costs.unit}});
    write_shape(object, chain->shape);
    for (std::size_t part = 0; part < chain->parts.size(); ++part)
      object["serial_strategies"].push_back(
          {{"degree", chain->shape.dimension == 2 ? 2 : strategies::run_of(chain->parts[part]).main},
           {"list", report.serial_lists[part]}});
    if (const auto& tree = report.one_tree)
      object["serial_tree"] = {{"order", core::Factored{tree->parts}.to_string()}, {"list", tree->list}};
  } else {
    object.update({{"serial_optimum", report.serial_time}, {"serial_strategy", report.serial_lists[0]}});
  }
  report.departures.write(object);
  add_speeds(object, report.costs.model.paces);
  object.update(write_entry(report, report.entries.at(0), with_real_tasks));
  std::string text = support::json_text(object, -1);
  if (report.entries.size() == 1 && !report.real) return text;
  // The plans are joined as text, since one tree of all their tasks would take many times the memory.
  text.resize(text.rfind('}'));
  for (const ChainReport::Entry& entry : report.entries)
    text.append(&entry == report.entries.data() ? R"(,"plans":[)" : ",")
        .append(write_entry(report, entry, with_real_tasks).dump());
  return text + "]}\n";
}

void write_chrome_trace(const support::Sink& sink, const ChainReport& report) {
  ChromeTrace trace(sink, report.real ? 1000 / report.costs.per_unit : 1e-3);
  for (const ChainReport::Entry& entry : report.entries) {
    const int cores = entry.result.timeline.cores;
    const std::string title = report.real ? "degree " + core::Factored{report.real->parts}.to_string()
                                          : support::counted(report.leaves, "leaf", "leaves");
    trace.begin_process(title + report.departures.unless_default(entry.schedule), cores);
    trace.add_phase(report.real ? "isogeny" : "chain", entry.result);
  }
  trace.finish();
}

}  // namespace esidh::bench
