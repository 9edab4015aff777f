#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "strategies/tasks/ordering.hpp"
#include "strategies/tasks/task_graph.hpp"
#include "strategies/trees/strategy.hpp"

namespace esidh::strategies {

inline constexpr int max_cores = 64;

/// What a scheduler decides.
struct Assignment {
  int cores = 1;
  std::vector<Value> order;           ///< The tasks, each after its inputs.
  std::vector<std::uint8_t> core_of;  ///< The index is the task.
  /// (earlier, later): tasks that must follow each other though no value passes between them.
  std::vector<std::pair<Value, Value>> barriers;
  /// For a fork-join plan: the places in `order` before which all cores meet, in ascending order.
  std::vector<std::uint32_t> joins{};
  /// For each place in `order`, the size of the pack that it is in. The members of a pack follow each other.
  /// Without these, evaluations are packed wherever that delays no other core.
  std::vector<std::uint8_t> pack_sizes{};
};

/// A phase, ready to run. The graph and the ordering number their tasks alike.
struct Plan {
  TaskGraph graph;
  Ordering ordering;
  /// Where each task puts its result. Tasks share a slot only if the waits already keep them apart.
  std::vector<std::uint32_t> slot_of;
  std::uint32_t slots = 0;
  std::vector<Strategy> strategies;  ///< One for each tree.
  Paces paces{};                     ///< It was made for cores of these paces, or for equal ones.
  bool has_barriers = false;         ///< Some tasks may wait for others whose results they do not read.
};

/// Puts the tasks in order, and works out the fewest waits, the evaluations that the costs say to pack, and
/// the storage.
Plan make_plan(TaskGraph graph, const Assignment& assignment, std::vector<Strategy> strategies,
               const CostModel& costs = {});

}  // namespace esidh::strategies
