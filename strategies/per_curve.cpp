#include "strategies/per_curve.hpp"

#include <algorithm>
#include <numeric>

namespace esidh::strategies {

Assignment assign_per_curve(const TaskGraph& graph, int lanes) {
  const std::vector<Task>& tasks = graph.tasks;
  Assignment assignment{lanes, std::vector<Value>(tasks.size()), std::vector<std::uint8_t>(tasks.size()), {}};
  std::iota(assignment.order.begin(), assignment.order.end(), 0);
  const auto stage = [&](Value task) {
    return 2 * tasks[task].curve + (tasks[task].op == Op::evaluate ? 1 : 0);
  };
  std::stable_sort(assignment.order.begin(), assignment.order.end(),
                   [&](Value a, Value b) { return stage(a) < stage(b); });

  // Lane 0 joins the others when a stage ends, and they follow it into the next.
  std::vector<Value> unjoined(lanes, no_value);
  Value fork = no_value;
  Value previous = no_value;
  Value previous_on_first = no_value;
  int shared_out = 0;
  for (const Value index : assignment.order) {
    const Task& task = tasks[index];
    if (previous != no_value && stage(previous) != stage(index)) {
      for (Value& other : unjoined) {
        if (other != no_value) assignment.barriers.emplace_back(other, index);
        other = no_value;
      }
      fork = previous_on_first;
      shared_out = 0;
    }
    int lane = 0;
    if (task.op == Op::evaluate) {
      lane = shared_out++ % lanes;
      if (lane > 0 && fork != no_value) assignment.barriers.emplace_back(fork, index);
    } else if (task.curve < 0) {
      lane = task.inputs[0] >= 0 ? assignment.lane_of[task.inputs[0]] : task.scalar % lanes;
    }
    assignment.lane_of[index] = static_cast<std::uint8_t>(lane);
    (lane == 0 ? previous_on_first : unjoined[lane]) = index;
    previous = index;
  }
  return assignment;
}

}  // namespace esidh::strategies
