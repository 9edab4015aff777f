#include "strategies/trees/strategy.hpp"

#include <algorithm>
#include <limits>

namespace esidh::strategies {
namespace {

/// The least of cost(left) over the sizes of the left subtree, from `least` up to `leaves`, excluded.
template <class Cost>
std::pair<Time, int> cheapest_left(int leaves, Cost cost, int least = 1) {
  std::pair<Time, int> best{std::numeric_limits<Time>::max(), 0};
  for (int left = leaves - 1; left >= least; --left) {
    if (const Time total = cost(left); total < best.first) best = {total, left};
  }
  return best;
}

/// Entry i is the weighted sum of a price over the steps before step i.
std::vector<Time> running_sums(const std::vector<StepCosts>& steps, Time StepCosts::* price, Time weight) {
  std::vector<Time> sums{0};
  for (const StepCosts& step : steps) sums.push_back(sums.back() + step.*price * weight / StepCosts::unit);
  return sums;
}

}  // namespace

std::vector<int> list_notation(const Strategy& strategy) {
  std::vector<int> list(strategy.size());
  std::transform(strategy.begin(), strategy.end(), list.begin(),
                 [](const Split& split) { return split.muls; });
  return list;
}

StrategyTable::StrategyTable(int max_leaves, const TreeCosts& costs)
    : on_start_(max_leaves + 1), unequal_steps_(static_cast<int>(costs.steps.size())) {
  later_.assign(costs.surcharges.size(), Row(index_of(0, max_leaves) + 1));
  costs.steps.empty() ? solve_for_equal_steps(max_leaves, costs) : solve_for_unequal_steps(costs);
}

/// The runs of one length lie together, the shortest first.
std::size_t StrategyTable::index_of(int first, int leaves) const {
  if (unequal_steps_ == 0) return leaves;
  return static_cast<std::size_t>(leaves - 1) * (2 * unequal_steps_ + 2 - leaves) / 2 + first;
}

void StrategyTable::solve_for_equal_steps(int max_leaves, const TreeCosts& costs) {
  const std::size_t depths = later_.size();
  std::vector<std::vector<Time>> later(depths, std::vector<Time>(max_leaves + 1));
  std::vector<Time> on_start(max_leaves + 1);
  std::vector<Time> right(max_leaves + 1);  // A right subtree starts an edge, and pays for its curve.
  for (int n = 2; n <= max_leaves; ++n) {
    for (std::size_t depth = 0; depth < depths; ++depth) {
      const std::vector<Time>& lefts = later[std::min(depth + 1, depths - 1)];
      const Time multiply = costs.multiply + costs.surcharges[depth];
      const auto [cost, left] = cheapest_left(
          n, [&](int h) { return lefts[h] + h * costs.evaluate + (n - h) * multiply + right[n - h]; });
      later[depth][n] = cost;
      later_[depth][n].muls = static_cast<std::int16_t>(n - left);
    }
    right[n] = later[0][n] + costs.codomain;

    // Combs run side by side, so only the multiplications that they could replace hold up a team.
    const Time multiply_first = costs.multiply_first + (costs.comb.empty() ? 0 : costs.surcharges.back());
    const auto by_multiplying = [&](int h) { return (n - h) * multiply_first; };
    const auto by_comb = [&](int h) { return costs.comb.empty() ? by_multiplying(h) : costs.comb[h]; };
    const auto [cost, left] = cheapest_left(n, [&](int h) {
      return on_start[h] + std::min(by_comb(h), by_multiplying(h)) + h * costs.evaluate + right[n - h];
    });
    on_start[n] = cost;
    on_start_[n] = {static_cast<std::int16_t>(n - left), 0, by_comb(left) < by_multiplying(left)};
  }
  least_cost_ = on_start[max_leaves];
}

/// The cost of a split is a sum of terms that each depend on one of its three ends. So, as for Knuth's search
/// trees, the best split of a run lies between those of the two runs that are one step shorter. Codomains and
/// surcharges can move it a little, which is why a few more are tried.
void StrategyTable::solve_for_unequal_steps(const TreeCosts& costs) {
  constexpr int margin = 2;
  const int steps = unequal_steps_;
  const std::size_t depths = later_.size();
  const std::vector<Time> riding = running_sums(costs.steps, &StepCosts::evaluate, costs.evaluate);
  std::vector<std::vector<Time>> multiplying;
  for (const Time surcharge : costs.surcharges)
    multiplying.push_back(running_sums(costs.steps, &StepCosts::multiply, costs.multiply + surcharge));

  std::vector<std::vector<Time>> later(depths, std::vector<Time>(later_[0].size()));
  // This is all but the left subtree, for a split of the steps from `first` to `end` at `middle`.
  const auto beyond_left = [&](const std::vector<Time>& multiples, int first, int middle, int end) {
    const Time curve =
        end - middle > 1 ? costs.steps[middle - 1].codomain * costs.codomain / StepCosts::unit : 0;
    return multiples[end] - multiples[middle] + riding[middle] - riding[first] + curve +
           later[0][index_of(middle, end - middle)];
  };
  for (int n = 2; n <= steps; ++n) {
    for (std::size_t depth = 0; depth < depths; ++depth) {
      const std::vector<Time>& lefts = later[std::min(depth + 1, depths - 1)];
      Row& roots = later_[depth];
      for (int first = 0; first + n <= steps; ++first) {
        const int early = n - 1 - roots[index_of(first, n - 1)].muls;
        const int late = n - roots[index_of(first + 1, n - 1)].muls;
        const auto [cost, left] = cheapest_left(
            std::min(std::max(early, late) + margin + 1, n),
            [&](int h) {
              return lefts[index_of(first, h)] + beyond_left(multiplying[depth], first, first + h, first + n);
            },
            std::max(std::min(early, late) - margin, 1));
        later[depth][index_of(first, n)] = cost;
        roots[index_of(first, n)].muls = static_cast<std::int16_t>(n - left);
      }
    }
  }

  const std::vector<Time> multiplying_first =
      running_sums(costs.steps, &StepCosts::multiply_first, costs.multiply_first);
  std::vector<Time> on_start(steps + 1);
  for (int n = 2; n <= steps; ++n) {
    const auto [cost, left] =
        cheapest_left(n, [&](int h) { return on_start[h] + beyond_left(multiplying_first, 0, h, n); });
    on_start[n] = cost;
    on_start_[n].muls = static_cast<std::int16_t>(n - left);
  }
  least_cost_ = on_start[steps];
}

void StrategyTable::fill(std::span<Split> out, Subtree subtree) const {
  if (subtree.leaves == 1) return;
  const Row& later = later_[std::min<std::size_t>(subtree.depth, later_.size() - 1)];
  fill(out, subtree,
       subtree.on_start ? on_start_[subtree.leaves] : later[index_of(subtree.first, subtree.leaves)]);
}

void StrategyTable::fill(std::span<Split> out, Subtree subtree, Split root) const {
  const Subtree left = subtree.left(root);
  out[0] = root;
  fill(out.subspan(1, left.leaves - 1), left);
  fill(out.subspan(left.leaves), subtree.right(root));
}

}  // namespace esidh::strategies
