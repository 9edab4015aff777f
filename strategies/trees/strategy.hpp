#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "strategies/tasks/cost_model.hpp"

namespace esidh::strategies {

/// An inner node of a strategy tree. Its point generates the kernel of n steps. A multiple of it serves
/// the first n - muls of them (the left subtree) while the point itself rides along to serve the rest.
struct Split {
  std::int16_t muls = 1;
  /// Multiply this many curves before the node's first step. That takes the multiplications off the
  /// critical path, for `lead` more evaluations. The usual strategies have 0.
  std::int16_t lead = 0;
  /// On the start curve: make the multiple from the secret's low digits, by a short comb or ladder.
  bool direct = false;

  bool operator==(const Split&) const = default;
};

/// The splits in preorder: a subtree of n leaves is n - 1 consecutive entries.
using Strategy = std::vector<Split>;

/// The `muls` of the splits, which for a strategy without leads is the usual list notation.
std::vector<int> list_notation(const Strategy& strategy);

/// Where a subtree stands. An edge is a run of splits in which each is the left child of the one before.
struct Subtree {
  int leaves = 1;
  int riders = 0;         ///< Points of outer splits and later chains that ride along.
  bool on_start = false;  ///< Its point is on the start curve.
  int depth = 0;          ///< The splits above it on its edge.
  int first = 0;          ///< The steps of its tree that come before it.

  /// Whether its edge starts where no point rides along, so that other cores have little else to do.
  [[nodiscard]] bool is_bare() const { return riders == depth; }
  [[nodiscard]] Subtree left(const Split& split) const {
    return {leaves - split.muls, riders + 1, on_start, depth + 1, first};
  }
  [[nodiscard]] Subtree right(const Split& split) const {
    return {split.muls, riders, false, 0, first + leaves - split.muls};
  }
};

/// What one step of a chain costs, where the steps differ.
struct StepCosts {
  /// The four prices of TreeCosts are then weights on these, and this weight changes nothing.
  static constexpr Time unit = 16;

  Time multiply = 0;
  Time evaluate = 0;
  Time codomain = 0;
  Time multiply_first = 0;
};

/// What a tree is charged. Without surcharges, the cheapest tree is the optimal serial strategy.
struct TreeCosts {
  Time multiply = 0;
  Time evaluate = 0;
  Time codomain = 0;  ///< Paid on each curve that has a multiplication.
  Time multiply_first = 0;
  /// Entry n is what a comb's point for n leaves costs. It is empty where there are no combs.
  std::vector<Time> comb;
  /// What a multiplication costs a team beyond its work, by the depth of its split: the deeper it is, the
  /// more splits above it must take a lead to hide it. The last entry holds for all greater depths.
  std::vector<Time> surcharges{0};
  std::vector<StepCosts> steps{};  ///< It is empty if all steps cost the same.
};

/// The cheapest tree for every size up to a limit, by the recurrence of De Feo, Jao and Plut. With steps of
/// unequal cost it has the cheapest tree over every run of them, and the limit is their number.
class StrategyTable {
 public:
  StrategyTable(int max_leaves, const TreeCosts& costs);

  /// Writes the cheapest tree over `out`, which has subtree.leaves - 1 entries.
  void fill(std::span<Split> out, Subtree subtree) const;
  /// The same, but with the root given.
  void fill(std::span<Split> out, Subtree subtree, Split root) const;

  /// What the cheapest tree of the largest size on the start curve is charged.
  [[nodiscard]] Time least_cost() const { return least_cost_; }

 private:
  void solve_for_equal_steps(int max_leaves, const TreeCosts& costs);
  void solve_for_unequal_steps(const TreeCosts& costs);
  [[nodiscard]] std::size_t index_of(int first, int leaves) const;

  /// Entry n is the cheapest root for n leaves, or for a later subtree that at index_of().
  using Row = std::vector<Split>;

  std::vector<Row> later_;  ///< There is one for each of TreeCosts::surcharges.
  Row on_start_;
  int unequal_steps_ = 0;
  Time least_cost_ = 0;
};

/// Calls visit(index, subtree) for every split, in preorder.
template <class Visit>
void for_each_split(const Strategy& strategy, Subtree subtree, Visit&& visit, int index = 0) {
  while (subtree.leaves > 1) {
    const Split split = strategy[index];
    const Subtree left = subtree.left(split);
    visit(index, subtree);
    for_each_split(strategy, left, visit, index + 1);
    index += left.leaves;
    subtree = subtree.right(split);
  }
}

}  // namespace esidh::strategies
