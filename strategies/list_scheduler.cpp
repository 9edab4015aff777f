#include "strategies/list_scheduler.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>
#include <utility>

namespace esidh::strategies {
namespace {

std::uint64_t bit(int lane) { return std::uint64_t{1} << lane; }

template <class T>
void push(std::vector<T>& heap, T entry) {
  heap.push_back(entry);
  std::push_heap(heap.begin(), heap.end());
}

template <class T>
T pop(std::vector<T>& heap) {
  std::pop_heap(heap.begin(), heap.end());
  const T top = heap.back();
  heap.pop_back();
  return top;
}

}  // namespace

ListScheduler::ListScheduler(const CostModel& costs, int lanes) : costs_(costs), ready_(lanes) {
  assignment_.lanes = lanes;
}

void ListScheduler::prepare() {
  for (auto task = static_cast<Value>(states_.size()) - 1; task >= 0; --task) {
    State& state = states_[task];
    state.urgency += costs_.of(tasks_[task]);
    for (int i = 0; i < 3; ++i) {
      const Value input = tasks_[task].inputs[i];
      if (input < 0) continue;
      ++state.missing;
      states_[input].urgency = std::max(states_[input].urgency, state.urgency);
      next_edge_[3 * task + i] = states_[input].first_edge;
      states_[input].first_edge = 3 * task + i;
    }
    if (state.missing == 0) release(task, 0);
  }
}

void ListScheduler::release(Value task, int by_lane) {
  const Value point = tasks_[task].inputs[0];
  const int home = point >= 0 ? assignment_.lane_of[point] : by_lane;
  push(ready_[home], {states_[task].urgency, task});
  lanes_with_ready_ |= bit(home);
}

Value ListScheduler::take(int lane, Time loyalty) {
  int from = 0;
  Entry best{std::numeric_limits<Time>::min(), 0};
  for (std::uint64_t rest = lanes_with_ready_; rest != 0; rest &= rest - 1) {
    const int other = std::countr_zero(rest);
    Entry top = ready_[other].front();
    if (other == lane) top.key += loyalty;
    if (best < top) std::tie(best, from) = std::pair{top, other};
  }
  pop(ready_[from]);
  if (ready_[from].empty()) lanes_with_ready_ &= ~bit(from);
  return best.task;
}

Time ListScheduler::start(Value task, int lane, Time now) {
  Time duration = costs_.of(tasks_[task]);
  for (const Value input : tasks_[task].inputs) {
    if (input < 0 || (states_[input].holders & bit(lane)) != 0) continue;
    now = std::max(now, states_[input].end + costs_.handoff);
    duration += costs_.fetch;
    states_[input].holders |= bit(lane);
  }
  states_[task].holders = bit(lane);
  assignment_.lane_of[task] = static_cast<std::uint8_t>(lane);
  assignment_.order.push_back(task);
  return states_[task].end = now + duration;
}

Time ListScheduler::schedule(const TaskGraph& graph, Time loyalty) {
  tasks_ = graph.tasks.data();
  states_.assign(graph.tasks.size(), State{0, 0, 0, 0, -1});
  next_edge_.resize(3 * graph.tasks.size());
  assignment_.lane_of.resize(graph.tasks.size());
  assignment_.order.clear();
  prepare();

  std::uint64_t idle = ~std::uint64_t{0} >> (max_lanes - assignment_.lanes);
  std::uint64_t just_freed = 0;
  Time now = 0;
  while (true) {
    while (idle != 0 && lanes_with_ready_ != 0) {
      // First a lane that has just finished, then one that holds the point of a ready task.
      std::uint64_t choice = idle & just_freed;
      if (choice == 0) choice = idle & lanes_with_ready_;
      const int lane = std::countr_zero(choice != 0 ? choice : idle);
      idle &= ~bit(lane);
      const Value task = take(lane, loyalty);
      push(running_, {-start(task, lane, now), task});
    }
    if (running_.empty()) return now;
    now = -running_.front().key;
    just_freed = 0;
    while (!running_.empty() && -running_.front().key == now) {
      const Value done = pop(running_).task;
      const int lane = assignment_.lane_of[done];
      just_freed |= bit(lane);
      for (int edge = states_[done].first_edge; edge >= 0; edge = next_edge_[edge]) {
        if (--states_[edge / 3].missing == 0) release(edge / 3, lane);
      }
    }
    idle |= just_freed;
  }
}

}  // namespace esidh::strategies
