#include "strategies/trees/serial.hpp"

#include "strategies/trees/point_maker.hpp"

namespace esidh::strategies {

namespace {

/// A curve that the isogenies read anyway is not charged to the multiplications on it.
StepCosts step_costs(int degree, bool is_curve_read, const PhaseSpec& spec, const CostModel& costs,
                     const Method& method) {
  const bool may_spare_curve = method.is_ours() && spec.start != Start::bare && !is_curve_read;
  return {.multiply = costs.of(Op::multiply, degree),
          .evaluate = costs.in_pack(degree, method.is_ours() ? costs.full_pack : 1),
          .codomain = may_spare_curve ? costs.of(Op::codomain, degree) : 0,
          .multiply_first = costs.of(Op::multiply_first, degree)};
}

TreeCosts one_tree_costs(const PhaseSpec& spec, const CostModel& costs, const Method& method) {
  constexpr Time unit = StepCosts::unit;
  TreeCosts tree{unit, unit, unit, unit, {}};
  const std::vector<int> degrees = step_degrees(spec.parts, spec.dimension);
  for (std::size_t step = 0; step < degrees.size(); ++step)
    tree.steps.push_back(step_costs(degrees[step],
                                    step + 1 < degrees.size() && step_kind(degrees[step + 1]).reads_domain,
                                    spec, costs, method));
  return tree;
}

}  // namespace

Subtree root_of(const PhaseSpec& spec, std::size_t tree) {
  return {spec.one_tree ? first_steps(spec.parts, spec.dimension).back() : spec.run(tree).count,
          static_cast<int>(tree_count(spec) - 1 - tree), tree == 0};
}

TreeCosts tree_costs(const PhaseSpec& spec, std::size_t index, const CostModel& costs, const Method& method) {
  if (spec.one_tree) return one_tree_costs(spec, costs, method);
  const PrimePower& part = spec.parts[index];
  const StepRun run = spec.run(index);
  const StepCosts step = step_costs(run.main, step_kind(run.main).reads_domain, spec, costs, method);
  TreeCosts tree{step.multiply, step.evaluate, step.codomain, step.multiply_first, {}};
  if (index > 0 || !uses_combs(spec, method) || !allows_direct(spec, method)) return tree;
  Time last_addition = costs.of(Op::comb_finish, part.ell);  // The cofactor comes after it.
  for (const int degree : step_degrees(chosen_from(spec.parts, spec.kernels[0].cofactor)))
    last_addition += costs.of(Op::multiply_first, degree);
  for (int steps = 0; steps <= run.count; ++steps) {
    const int additions = steps == 0 ? 1 : comb_additions(part, steps);
    tree.comb.push_back((additions - 1) * costs.of(Op::comb_add, part.ell) + last_addition);
  }
  return tree;
}

Time packed_work(const TaskGraph& graph, const CostModel& costs) {
  Time work = 0;
  for (const Task& task : graph.tasks)
    work += task.op == Op::evaluate ? costs.in_pack(task.degree, costs.full_pack) : costs.of(task);
  return work;
}

Strategy cheapest_tree(const StrategyTable& table, Subtree root) {
  Strategy strategy(root.leaves - 1);
  table.fill(strategy, root);
  return strategy;
}

std::vector<Strategy> serial_strategies(const PhaseSpec& spec, const CostModel& costs, const Method& method) {
  std::vector<Strategy> strategies;
  for (std::size_t tree = 0; tree < tree_count(spec); ++tree) {
    const Subtree root = root_of(spec, tree);
    strategies.push_back(
        cheapest_tree(StrategyTable(root.leaves, tree_costs(spec, tree, costs, method)), root));
  }
  return strategies;
}

}  // namespace esidh::strategies
