#include "bench/predict/forecast.hpp"

#include "protocol/exchange_plan.hpp"
#include "strategies/serial.hpp"

namespace esidh::bench {

Forecast forecast(const protocol::Setting& setting, const Options& options,
                  const strategies::CostModel& costs) {
  const protocol::ExchangePlanner planner(setting, costs, options.schedule);
  Forecast result{options.cores, planner.choose_variant(options.variant, options.cores)};
  for (const Phase phase : phases) {
    auto& [plan, timeline] = result.phases[phase];
    plan = planner.plan(protocol::phases[phase], result.variant, options.cores);
    timeline = simulate(plan, costs);
  }
  return result;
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

std::vector<Figures> figures_of(const Forecast& forecast, const protocol::CompiledSetting& operations) {
  std::vector<Figures> all;
  Figures total;
  for (const auto& [plan, timeline] : forecast.phases) {
    Figures& figures = all.emplace_back(
        Figures{timeline.total(), timeline.work, timeline.critical_path, timeline.lower_bound(), {}, {}});
    for (const strategies::Task& task : plan.graph.tasks) {
      const core::Program& program = operations.program(task.op, task.degree);
      if (program.over() == core::Over::fp2) figures.field += program.counts();
    }
    for (const auto& [key, count] : count_operations(plan.graph))
      figures.operations[engine::operation_name(key.first, key.second)] = count;
    total += figures;
  }
  all.push_back(total);
  return all;
}

std::vector<SerialStrategy> serial_strategies(const protocol::Setting& setting,
                                              const strategies::CostModel& costs) {
  std::vector<SerialStrategy> all;
  for (const Role role : {Role::alice, Role::bob}) {
    for (core::PrimePower part : setting.parts(role)) {
      if (part.ell == 2)
        part.exponent -= part.exponent % 2;  // SIKE takes a first 2-isogeny outside its tree.
      if (part.ell == 2 && setting.design == core::Design::cln16) part.exponent -= 2;
      const strategies::PhaseSpec chain{strategies::Start::bare, {part}, {}, {}};
      all.push_back(
          {role, strategies::main_degree(part),
           list_notation(strategies::serial_strategies(chain, costs, Schedule::per_curve).front())});
    }
  }
  return all;
}

}  // namespace esidh::bench
