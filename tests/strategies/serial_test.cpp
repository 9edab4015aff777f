// Strategies for one core, against every tree and against published optima.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "strategies/plans/simulator.hpp"
#include "strategies/trees/graph_builder.hpp"
#include "strategies/trees/serial.hpp"
#include "support/generator.hpp"
#include "tests/strategies/support.hpp"

namespace esidh::strategies {
namespace {

/// With `combs`, each split on the start curve comes with and without a comb.
std::vector<Strategy> all_trees(int leaves, bool combs) {
  if (leaves == 1) return {{}};
  std::vector<Strategy> trees;
  for (int muls = 1; muls < leaves; ++muls) {
    for (const Strategy& left : all_trees(leaves - muls, combs)) {
      for (const Strategy& right : all_trees(muls, false)) {
        Strategy tree{{.muls = static_cast<std::int16_t>(muls)}};
        tree.insert(tree.end(), left.begin(), left.end());
        tree.insert(tree.end(), right.begin(), right.end());
        trees.push_back(tree);
        tree[0].direct = true;
        if (combs) trees.push_back(tree);
      }
    }
  }
  return trees;
}

/// The multiplications and evaluations of a strategy in list notation, walked with a stack of points.
std::pair<int, int> walk_list(const Strategy& list) {
  std::vector<int> heights{static_cast<int>(list.size())};
  std::pair<int, int> counts;
  for (std::size_t next = 0; !heights.empty();) {
    for (; heights.back() > 0; ++next) {
      counts.first += list.at(next).muls;
      heights.push_back(heights.back() - list.at(next).muls);
    }
    EXPECT_EQ(heights.back(), 0);
    heights.pop_back();
    for (int& height : heights) --height;
    counts.second += static_cast<int>(heights.size());
  }
  return counts;
}

/// A phase of five primes with random prices for each, and one tree.
std::pair<PhaseSpec, CostModel> mixed_phase(support::Generator& random, int largest_exponent) {
  PhaseSpec spec{.start = Start::given_kernel, .finish = Finish::image, .one_tree = true};
  CostModel costs;
  for (const int ell : {3, 5, 7, 11, 131}) {
    spec.parts.insert(spec.parts.begin() + random.below(static_cast<int>(spec.parts.size()) + 1),
                      {ell, 1 + random.below(largest_exponent)});
    for (const Op op : {Op::multiply, Op::multiply_first, Op::evaluate})
      costs.set(op, ell, 1 + random.below(1 << random.below(10)));
  }
  return {spec, costs};
}

TEST(SerialStrategy, IsTheCheapestOfAllTreesOverUnequalSteps) {
  support::Generator random;
  for (int trial = 0; trial < 30; ++trial) {
    const auto [spec, costs] = mixed_phase(random, 2);
    Time least = std::numeric_limits<Time>::max();
    for (const Strategy& tree : all_trees(tree_starts(spec).back(), false))
      least = std::min(least, total_cost(build_graph(spec, {tree}, Schedule::graph), costs));
    EXPECT_EQ(total_cost(plan_phase(spec, costs, 1, Schedule::graph).graph, costs), least) << describe(spec);
  }
}

TEST(SerialStrategy, OverManyUnequalStepsCostsWhatTheFullRecurrenceSays) {
  support::Generator random;
  for (int trial = 0; trial < 30; ++trial) {
    const auto [spec, costs] = mixed_phase(random, 20);
    const std::vector<int> degrees = step_degrees(spec.parts);
    const auto steps = static_cast<int>(degrees.size());
    std::vector least(steps, std::vector<Time>(steps + 1));  // From a first step up to an end.
    for (int first = steps - 2; first >= 0; --first) {
      for (int end = first + 2; end <= steps; ++end) {
        least[first][end] = std::numeric_limits<Time>::max();
        for (int middle = first + 1; middle < end; ++middle) {
          Time cost = least[first][middle] + least[middle][end];
          for (int step = first; step < end; ++step)
            cost += costs.of(step < middle ? Op::evaluate
                             : first == 0  ? Op::multiply_first
                                           : Op::multiply,
                             degrees[step]);
          least[first][end] = std::min(least[first][end], cost);
        }
      }
    }
    EXPECT_EQ(total_cost(plan_phase(spec, costs, 1, Schedule::graph).graph, costs), least[0][steps])
        << describe(spec);
  }
}

TEST(SerialStrategy, LeavesTheDearestEvaluationsToTheLastStepWhenTheOrderIsFree) {
  const PhaseSpec spec{.start = Start::given_kernel,
                       .parts = {{3, 1}, {5, 1}, {7, 1}},
                       .finish = Finish::image,
                       .is_free = true};
  for (const PrimePower& dearest : spec.parts) {
    CostModel costs;
    for (const PrimePower& part : spec.parts) {
      for (const Op op : {Op::multiply, Op::multiply_first}) costs.set(op, part.ell, 10);
      costs.set(Op::evaluate, part.ell, part == dearest ? 1000 : 10);
    }
    EXPECT_EQ(plan_phase(spec, costs, 1, Schedule::graph).graph.parts.back(), dearest);
  }
}

TEST(Cofactors, OfEightKernelsAreClearedInThreeRounds) {
  PhaseSpec spec{.start = Start::given_basis,
                 .points = {{first_parts(8), first_parts(8)}},
                 .finish = Finish::j_invariant};
  for (const int ell : {3, 5, 7, 11, 13, 17, 19, 23}) {
    spec.kernels.push_back({0, first_parts(8) & ~only(spec.parts.size())});
    spec.parts.push_back({ell, 1});
  }
  const auto counts = count_operations(plan_phase(spec, {}, 1, Schedule::graph).graph);
  for (const PrimePower& part : spec.parts) EXPECT_EQ(counts.at({Op::multiply_first, part.ell}), 3);
}

TEST(SerialStrategy, IsTheCheapestOfAllTrees) {
  for (int leaves = 1; leaves <= 10; ++leaves) {
    std::vector<std::pair<int, int>> counts;
    for (const Strategy& tree : all_trees(leaves, false)) counts.push_back(walk_list(tree));
    for (const auto& [multiply, evaluate] :
         {std::pair<Time, Time>{1, 1}, {258, 228}, {278, 170}, {2, 7}, {100, 1}, {1, 100}, {0, 1}, {1, 0}}) {
      Time least = std::numeric_limits<Time>::max();
      for (const auto& [muls, evals] : counts) least = std::min(least, muls * multiply + evals * evaluate);
      const BareChain chain(leaves, multiply, evaluate);
      const Plan plan = plan_phase(chain.spec, chain.costs, 1, Schedule::graph);
      const auto [muls, evals] = walk_list(plan.strategies[0]);
      EXPECT_EQ(muls * multiply + evals * evaluate, least) << leaves << ' ' << multiply << ' ' << evaluate;
      EXPECT_EQ(simulate(plan, chain.costs).makespan, least) << leaves << ' ' << multiply << ' ' << evaluate;
    }
  }
}

TEST(SerialStrategy, IsTheCheapestOfAllTreesForWholePhases) {
  const CostModel costs = sample_costs();
  for (const int steps : {2, 5, 7}) {
    for (const PhaseSpec& spec : sample_phases(steps)) {
      if (spec.start == Start::bare) continue;
      // The recurrence prices the 2-isogeny that starts an odd power of 2 as a 4-isogeny.
      const bool mixed_degrees = spec.parts[0].ell == 2 && spec.parts[0].exponent % 2 == 1;
      const Time tolerance = mixed_degrees ? costs.of(Op::evaluate, 4) : 0;
      for (const Schedule schedule : {Schedule::graph, Schedule::per_curve}) {
        const std::vector<Strategy> chosen = serial_strategies(spec, costs, schedule);
        const Time cost = total_cost(build_graph(spec, chosen, schedule), costs);
        for (std::size_t part = 0; part < spec.parts.size(); ++part) {
          const bool combs = part == 0 && spec.start == Start::fixed_basis && schedule == Schedule::graph &&
                             allows_direct(spec, schedule);
          Time least = std::numeric_limits<Time>::max();
          std::vector<Strategy> other = chosen;
          for (const Strategy& tree : all_trees(run_of(spec.parts[part]).count, combs)) {
            other[part] = tree;
            least = std::min(least, total_cost(build_graph(spec, other, schedule), costs));
          }
          EXPECT_LE(std::abs(cost - least), tolerance)
              << describe(spec) << ", part " << part << (combs ? ", with combs" : "");
        }
      }
    }
  }
}

TEST(SerialStrategy, HasTheOperationCountsOfCostelloLongaAndNaehrig) {
  for (const auto& [chain, published] :
       {std::pair{BareChain(185, 258, 228), std::pair{638, 771}}, {BareChain(239, 278, 170), {811, 1124}}}) {
    const Plan plan = plan_phase(chain.spec, chain.costs, 1, Schedule::graph);
    EXPECT_EQ(walk_list(plan.strategies[0]), published);
    const auto counts = count_operations(plan.graph);
    const int degree = chain.spec.parts[0].ell;
    EXPECT_EQ(counts.at({Op::multiply_first, degree}) + counts.at({Op::multiply, degree}), published.first);
    EXPECT_EQ(counts.at({Op::evaluate, degree}), published.second);
  }
}

}  // namespace
}  // namespace esidh::strategies
