#include "strategies/planner.hpp"

#include <stdexcept>
#include <utility>

#include "strategies/list_scheduler.hpp"
#include "strategies/per_curve.hpp"
#include "strategies/simulator.hpp"
#include "strategies/tree_search.hpp"
#include "strategies/verifier.hpp"

namespace esidh::strategies {
namespace {

Plan curve_by_curve(const PhaseSpec& spec, const CostModel& costs, int lanes, Schedule schedule) {
  std::vector<Strategy> strategies = serial_strategies(spec, costs, schedule);
  TaskGraph graph = build_graph(spec, strategies, schedule);
  const Assignment assignment = assign_per_curve(graph, lanes, schedule == Schedule::fork_join);
  return make_plan(std::move(graph), assignment, std::move(strategies), costs);
}

Plan searched(const PhaseSpec& spec, const CostModel& costs, int lanes, std::int64_t effort) {
  SearchResult found = search_strategies(spec, costs, lanes, effort * std::min(lanes / 2, 3));
  TaskGraph graph = build_graph(spec, found.strategies, Schedule::graph);
  ListScheduler scheduler(costs, lanes);
  scheduler.schedule(graph, found.loyalty);
  return make_plan(std::move(graph), scheduler.assignment(), std::move(found.strategies), costs);
}

}  // namespace

Plan plan_phase(const PhaseSpec& spec, const CostModel& costs, int lanes, Schedule schedule,
                std::int64_t effort) {
  if (lanes < 1 || lanes > max_lanes) throw std::invalid_argument("a plan has 1 to 64 lanes");
  Plan plan = lanes == 1 || schedule != Schedule::graph ? curve_by_curve(spec, costs, lanes, schedule)
                                                        : searched(spec, costs, lanes, effort);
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
