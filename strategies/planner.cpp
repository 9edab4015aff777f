#include "strategies/planner.hpp"

#include <stdexcept>
#include <utility>

#include "strategies/list_scheduler.hpp"
#include "strategies/per_curve.hpp"
#include "strategies/serial.hpp"
#include "strategies/simulator.hpp"
#include "strategies/tree_search.hpp"
#include "strategies/verifier.hpp"

namespace esidh::strategies {
namespace {

Plan curve_by_curve(const PhaseSpec& spec, const CostModel& costs, int cores, Schedule schedule) {
  std::vector<Strategy> strategies = serial_strategies(spec, costs, schedule);
  TaskGraph graph = build_graph(spec, strategies, schedule);
  const Assignment assignment = assign_per_curve(graph, cores, schedule == Schedule::fork_join);
  return make_plan(std::move(graph), assignment, std::move(strategies), costs);
}

Plan searched(const PhaseSpec& spec, const CostModel& costs, int cores, std::int64_t effort) {
  SearchResult found = search_strategies(spec, costs, cores, effort * std::min(cores / 2, 3));
  TaskGraph graph = build_graph(spec, found.strategies, Schedule::graph);
  ListScheduler scheduler(costs, cores);
  scheduler.schedule(graph, found.loyalty);
  return make_plan(std::move(graph), scheduler.assignment(), std::move(found.strategies), costs);
}

}  // namespace

Plan plan_phase(const PhaseSpec& spec, const CostModel& costs, int cores, Schedule schedule,
                std::int64_t effort) {
  if (cores < 1 || cores > max_cores) throw std::invalid_argument("a plan has 1 to 64 cores");
  Plan plan = cores == 1 || schedule != Schedule::graph ? curve_by_curve(spec, costs, cores, schedule)
                                                        : searched(spec, costs, cores, effort);
  std::optional<std::string> fault = find_race(plan);
  if (!fault) fault = find_chain_fault(plan, spec);
  if (!fault) fault = find_timing_fault(plan, simulate(plan, costs), costs);
  if (fault) throw std::logic_error("the planner made a faulty plan: " + *fault);
  return plan;
}

BareChain::BareChain(int leaves, Time multiply, Time evaluate) {
  constexpr int any_prime = 3;
  spec.parts = {{any_prime, leaves}};
  costs.set(Op::multiply_first, any_prime, multiply);
  costs.set(Op::multiply, any_prime, multiply);
  costs.set(Op::evaluate, any_prime, evaluate);
}

}  // namespace esidh::strategies
