#include "strategies/list_scheduler.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>
#include <utility>

namespace esidh::strategies {
namespace {

std::uint64_t bit(int core) { return std::uint64_t{1} << core; }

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

ListScheduler::ListScheduler(const CostModel& costs, int cores) : costs_(costs), ready_(cores) {
  assignment_.cores = cores;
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

void ListScheduler::release(Value task, int by_core) {
  const Value point = tasks_[task].inputs[0];
  const int home = point >= 0 ? assignment_.core_of[point] : by_core;
  push(ready_[home], {states_[task].urgency, task});
  cores_with_ready_ |= bit(home);
}

Value ListScheduler::take(int core, Time loyalty) {
  int from = 0;
  Entry best{std::numeric_limits<Time>::min(), 0};
  for (std::uint64_t rest = cores_with_ready_; rest != 0; rest &= rest - 1) {
    const int other = std::countr_zero(rest);
    Entry top = ready_[other].front();
    if (other == core) top.key += loyalty;
    if (best < top) std::tie(best, from) = std::pair{top, other};
  }
  pop(ready_[from]);
  if (ready_[from].empty()) cores_with_ready_ &= ~bit(from);
  return best.task;
}

Time ListScheduler::start(Value task, int core, Time now) {
  Time duration = costs_.of(tasks_[task]);
  for (const Value input : tasks_[task].inputs) {
    if (input < 0 || (states_[input].holders & bit(core)) != 0) continue;
    now = std::max(now, states_[input].end + costs_.handoff);
    duration += costs_.fetch;
    states_[input].holders |= bit(core);
  }
  states_[task].holders = bit(core);
  assignment_.core_of[task] = static_cast<std::uint8_t>(core);
  assignment_.order.push_back(task);
  return states_[task].end = now + duration;
}

Time ListScheduler::schedule(const TaskGraph& graph, Time loyalty) {
  tasks_ = graph.tasks.data();
  states_.assign(graph.tasks.size(), State{0, 0, 0, 0, -1});
  next_edge_.resize(3 * graph.tasks.size());
  assignment_.core_of.resize(graph.tasks.size());
  assignment_.order.clear();
  prepare();

  std::uint64_t idle = ~std::uint64_t{0} >> (max_cores - assignment_.cores);
  std::uint64_t just_freed = 0;
  Time now = 0;
  while (true) {
    while (idle != 0 && cores_with_ready_ != 0) {
      // First a core that has just finished, then one that holds the point of a ready task.
      std::uint64_t choice = idle & just_freed;
      if (choice == 0) choice = idle & cores_with_ready_;
      const int core = std::countr_zero(choice != 0 ? choice : idle);
      idle &= ~bit(core);
      const Value task = take(core, loyalty);
      push(running_, {-start(task, core, now), task});
    }
    if (running_.empty()) return now;
    now = -running_.front().key;
    just_freed = 0;
    while (!running_.empty() && -running_.front().key == now) {
      const Value done = pop(running_).task;
      const int core = assignment_.core_of[done];
      just_freed |= bit(core);
      for (int edge = states_[done].first_edge; edge >= 0; edge = next_edge_[edge]) {
        if (--states_[edge / 3].missing == 0) release(edge / 3, core);
      }
    }
    idle |= just_freed;
  }
}

}  // namespace esidh::strategies
