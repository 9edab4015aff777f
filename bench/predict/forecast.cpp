#include "bench/predict/forecast.hpp"

#include "parallel/preparation.hpp"
#include "parallel/topology.hpp"
#include "protocol/exchange_plan.hpp"
#include "strategies/tasks/pieces.hpp"
#include "strategies/trees/serial.hpp"

namespace esidh::bench {

std::vector<Forecast> forecasts(const protocol::Setting& setting, const Options& options,
                                const strategies::CostModel& costs, const std::vector<int>& cores,
                                const protocol::Overrides& overrides, std::int64_t effort) {
  protocol::ExchangePlanner planner(setting, costs, options.schedule, effort, overrides);
  const std::vector<strategies::Planner*> planners =
      planner.planners_for(options.variant, std::ranges::max(cores));
  const int threads = parallel::default_cores();
  parallel::prepare_each(planners.size(), threads, [&](std::size_t i) {
    for (const int count : cores) planners[i]->search_up_to(count);
  });
  std::vector<Forecast> all(cores.size());
  parallel::prepare_each(cores.size(), threads, [&](std::size_t i) {
    all[i] = {cores[i], planner.choose_variant(options.variant, cores[i])};
    for (const Phase phase : phases) {
      auto& [plan, timeline] = all[i].phases[phase];
      plan = planner.plan(protocol::phases[phase], all[i].variant, cores[i]);
      timeline = simulate(plan, costs);
    }
  });
  return all;
}

Figures& Figures::operator+=(const Figures& other) {
  time += other.time;
  work += other.work;
  critical_path += other.critical_path;
  lower_bound += other.lower_bound;
  for (const auto& [name, count] : other.operations) operations[name] += count;
  field += other.field;
  return *this;
}

Figures figures_of(const PhaseForecast& phase, const engine::Operations& operations) {
  const auto& [plan, timeline] = phase;
  Figures figures{timeline.total(), timeline.work, timeline.critical_path, timeline.lower_bound(), {}, {}};
  for (const strategies::Task& task : plan.graph.tasks) {
    const core::Program& program = operations.program(task.op, task.degree);
    if (program.over() == core::Over::fp2) figures.field += program.counts();
  }
  for (const auto& [key, count] : count_operations(plan.graph))
    figures.operations[engine::operation_name(key.first, key.second)] = count;
  return figures;
}

std::vector<Figures> figures_of(const Forecast& forecast, const engine::Operations& operations) {
  std::vector<Figures> all;
  Figures total;
  for (const PhaseForecast& phase : forecast.phases) total += all.emplace_back(figures_of(phase, operations));
  all.push_back(total);
  return all;
}

std::vector<int> serial_list(core::PrimePower part, strategies::CostModel costs) {
  if (part.ell == 2) part.exponent -= part.exponent % 2;  // SIKE takes a first 2-isogeny outside its tree.
  if (part.exponent == 0) return {};
  choose_formulas(costs, part.ell, protocol::public_key_elements);
  const strategies::PhaseSpec chain{strategies::Start::bare, {part}, {}, {}};
  return list_notation(strategies::serial_strategies(chain, costs, Schedule::per_curve).front());
}

std::optional<OneTree> one_tree_of(const strategies::Plan& plan) {
  if (!plan.graph.one_tree) return std::nullopt;
  return OneTree{plan.graph.parts, list_notation(plan.strategies[0])};
}

std::optional<OneTree> one_tree_of(const protocol::Setting& setting, Role role,
                                   const strategies::CostModel& costs) {
  if (setting.parts(role).size() <= 2) return std::nullopt;
  const strategies::PhaseSpec spec =
      describe_phase(Variant::naive, nullptr, protocol::PhaseKind::agreement, setting, role);
  return one_tree_of(plan_phase(spec, costs, 1, Schedule::graph));
}

std::vector<SerialStrategy> serial_strategies(const protocol::Setting& setting,
                                              const strategies::CostModel& costs) {
  std::vector<SerialStrategy> all;
  for (const Role role : {Role::alice, Role::bob}) {
    for (core::PrimePower part : setting.parts(role)) {
      if (part.ell == 2 && setting.design == core::Design::cln16) part.exponent -= 2;
      all.push_back({role, strategies::run_of(part).main, serial_list(part, costs)});
    }
  }
  return all;
}

}  // namespace esidh::bench
