#include "strategies/plans/per_curve.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace esidh::strategies {

Assignment assign_per_curve(const TaskGraph& graph, int cores, bool fork_join) {
  const std::vector<Task>& tasks = graph.tasks;
  Assignment assignment{cores, std::vector<Value>(tasks.size()), std::vector<std::uint8_t>(tasks.size()), {}};
  std::iota(assignment.order.begin(), assignment.order.end(), 0);
  const auto stage = [&](Value task) { return 2 * tasks[task].curve + (evaluates(tasks[task].op) ? 1 : 0); };
  std::stable_sort(assignment.order.begin(), assignment.order.end(),
                   [&](Value a, Value b) { return stage(a) < stage(b); });

  // A core's first task of a stage waits for every core's last task of the stage before.
  std::vector<Value> last_before;
  std::vector<Value> last(cores, no_value);
  int current = assignment.order.empty() ? 0 : stage(assignment.order.front());
  int shared_out = 0;
  for (std::uint32_t place = 0; place < tasks.size(); ++place) {
    const Value index = assignment.order[place];
    if (stage(index) != current) {
      if (fork_join && cores > 1) assignment.joins.push_back(place);
      current = stage(index);
      last_before = std::exchange(last, std::vector<Value>(cores, no_value));
      std::erase(last_before, no_value);
      shared_out = 0;
    }
    const Task& task = tasks[index];
    int core = 0;
    if (evaluates(task.op)) {
      // The pieces of an evaluation follow each other, and stay together.
      if (task.op == Op::evaluate || task.op == Op::polynomials) ++shared_out;
      core = (shared_out - 1) % cores;
    } else if (task.curve < 0) {
      core = task.inputs[0] >= 0 ? assignment.core_of[task.inputs[0]] : task.scalar % cores;
    }
    if (last[core] == no_value) {
      for (const Value earlier : last_before) assignment.barriers.emplace_back(earlier, index);
    }
    assignment.core_of[index] = static_cast<std::uint8_t>(core);
    last[core] = index;
  }
  return assignment;
}

}  // namespace esidh::strategies
