#include "strategies/strategy.hpp"

#include <algorithm>
#include <limits>

namespace esidh::strategies {
namespace {

constexpr int top_level = TreeCosts::levels - 1;

/// The least of cost(left) over the sizes of the left subtree.
template <class Cost>
std::pair<Time, int> cheapest_left(int leaves, Cost cost) {
  std::pair<Time, int> best{std::numeric_limits<Time>::max(), 0};
  for (int left = leaves - 1; left >= 1; --left) {
    if (const Time total = cost(left); total < best.first) best = {total, left};
  }
  return best;
}

}  // namespace

std::vector<int> list_notation(const Strategy& strategy) {
  std::vector<int> list(strategy.size());
  std::transform(strategy.begin(), strategy.end(), list.begin(),
                 [](const Split& split) { return split.muls; });
  return list;
}

StrategyTable::StrategyTable(int max_leaves, const TreeCosts& costs) {
  // A subtree's cost leaves out the multiplications down its left edge, which its parent pays for:
  // `whole` is the cost with them, as a right subtree has it.
  constexpr Time unit = TreeCosts::unit_weight;
  const Time evaluate = unit * costs.evaluate;
  std::array<std::vector<Time>, TreeCosts::levels> later;
  std::array<std::vector<Time>, TreeCosts::levels> on_start;
  std::vector<Time> whole(max_leaves + 1);
  for (int level = top_level; level >= 0; --level) {
    const int inner = std::min(level + 1, top_level);
    later[level].resize(max_leaves + 1);
    later_[level].resize(max_leaves + 1);
    for (int n = 2; n <= max_leaves; ++n) {
      const auto [cost, left] =
          cheapest_left(n, [&](int h) { return later[inner][h] + h * evaluate + whole[n - h]; });
      later[level][n] = cost;
      later_[level][n].muls = static_cast<std::int16_t>(n - left);
      whole[n] = cost + costs.weights[level] * ((n - 1) * costs.multiply + costs.codomain);
    }
    if (costs.comb.empty()) continue;

    on_start[level].resize(max_leaves + 1);
    on_start_[level].resize(max_leaves + 1);
    for (int n = 2; n <= max_leaves; ++n) {
      const auto by_comb = [&](int h) { return unit * costs.comb[h]; };
      const auto by_multiplying = [&](int h) {
        return Time{costs.weights[top_level]} * (n - h) * costs.multiply_first;
      };
      const auto [cost, left] = cheapest_left(n, [&](int h) {
        return on_start[inner][h] + std::min(by_comb(h), by_multiplying(h)) + h * evaluate + whole[n - h];
      });
      on_start[level][n] = cost;
      on_start_[level][n] = {static_cast<std::int16_t>(n - left), 0, by_comb(left) < by_multiplying(left)};
    }
  }
}

void StrategyTable::fill(std::span<Split> out, Subtree subtree) const {
  if (subtree.leaves == 1) return;
  const Table& table = subtree.on_start && !on_start_[0].empty() ? on_start_ : later_;
  fill(out, subtree, table[std::min(subtree.riders, top_level)][subtree.leaves]);
}

void StrategyTable::fill(std::span<Split> out, Subtree subtree, Split root) const {
  const Subtree left = subtree.left(root);
  out[0] = root;
  fill(out.subspan(1, left.leaves - 1), left);
  fill(out.subspan(left.leaves), subtree.right(root));
}

}  // namespace esidh::strategies
