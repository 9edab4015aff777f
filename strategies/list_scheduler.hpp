#pragma once

#include <cstdint>
#include <vector>

#include "strategies/cost_model.hpp"
#include "strategies/plan.hpp"

namespace esidh::strategies {

/// Critical-path list scheduling: whenever a core is free, it takes the ready task with the longest path
/// to the end. It keeps its buffers, since a search calls it many times.
class ListScheduler {
 public:
  ListScheduler(const CostModel& costs, int cores);

  /// Returns the makespan. A core prefers a task whose point it holds unless another is more urgent by
  /// more than `loyalty`.
  Time schedule(const TaskGraph& graph, Time loyalty);
  /// Gives what the last call of schedule() decided.
  [[nodiscard]] const Assignment& assignment() const { return assignment_; }

 private:
  struct Entry {
    Time key;
    Value task;
    bool operator<(const Entry& other) const {
      return key != other.key ? key < other.key : task > other.task;
    }
  };

  struct State {
    Time urgency;  ///< The longest path from its start to the end.
    Time end;
    std::uint64_t holders;  ///< The cores that have its result in their cache.
    int missing;            ///< Inputs that have not finished.
    int first_edge;         ///< Its readers, as a list linked through next_edge_.
  };

  void prepare();
  void release(Value task, int by_core);
  Value take(int core, Time loyalty);
  Time start(Value task, int core, Time now);

  const CostModel& costs_;
  const Task* tasks_ = nullptr;
  Assignment assignment_;
  std::vector<State> states_;
  std::vector<int> next_edge_;             ///< Edge 3t + i is input i of task t.
  std::vector<std::vector<Entry>> ready_;  ///< A heap for each core.
  std::uint64_t cores_with_ready_ = 0;
  std::vector<Entry> running_;  ///< A heap, keyed by the negated end.
};

}  // namespace esidh::strategies
