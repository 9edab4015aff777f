#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "strategies/plans/plan.hpp"
#include "strategies/tasks/cost_model.hpp"

namespace esidh::strategies {

/// How a list scheduler weighs its choices. The search tunes them for each phase.
struct Habits {
  /// A core prefers a task whose point it holds, unless another is more urgent by more than this.
  Time loyalty = 0;
  /// An evaluation takes partners into a pack if it has at least this much slack,
  Time pack_slack = 0;
  /// or if at least this many other tasks are ready, so that its delay leaves no core idle.
  int pack_backlog = 0;
  /// These two say the same of a pack whose host is no evaluation.
  Time host_slack = 0;
  int host_backlog = 0;
};

/// Critical-path list scheduling: whenever a core is free, it takes the ready task with the longest path
/// to the end. It knows the cores' paces and forms the packs. It keeps its buffers, since a search calls it
/// many times.
class ListScheduler {
 public:
  ListScheduler(const CostModel& costs, int cores);

  /// Returns the makespan.
  Time schedule(const TaskGraph& graph, const Habits& habits);
  /// Gives what the last call of schedule() decided.
  [[nodiscard]] const Assignment& assignment() const { return assignment_; }

 private:
  /// What the costs say about an operation of one degree.
  struct Kind {
    Op op;
    int degree;
    Time cost;
    /// Entry i is the cost of a pack with this host and i guests. It has every size that such a pack can
    /// have.
    std::vector<Time> packs{};
    Time guest_elsewhere = 0;  ///< A guest would cost this outside such a pack.

    [[nodiscard]] int most_guests() const { return static_cast<int>(packs.size()) - 1; }
  };

  struct Ready {
    Time urgency;
    Value task;
    int home;  ///< The core that holds its point.
    const Kind* kind;
  };

  struct State {
    Time urgency;  ///< The longest path from its start to the end.
    Time end;
    std::uint64_t holders;  ///< The cores that have its result in their cache.
    const Kind* kind;
    int missing;     ///< Inputs that have not finished.
    int first_edge;  ///< Its readers, as a list linked through next_edge_.
  };

  /// What a core is doing: the tasks from `first` up to `last` of the assignment's order.
  struct Turn {
    Time end = 0;
    std::size_t first = 0;
    std::size_t last = 0;
  };

  [[nodiscard]] const Kind& kind_of(const Task& task);
  void prepare();
  void release(Value task, int by_core);
  /// How long a task can wait before it puts off the end.
  [[nodiscard]] Time slack_of(const Ready& ready) const { return earliest_end_ - now_ - ready.urgency; }
  [[nodiscard]] Time alone(const Ready& ready, int core) const;
  [[nodiscard]] bool leaves_to_faster(const Ready& ready, int core) const;
  /// These give a place in ready_, or -1.
  [[nodiscard]] int choose(int core) const;
  template <class Fits>
  [[nodiscard]] int choose_partner(int core, int degree, Fits fits) const;
  [[nodiscard]] static int best_guests(const Kind& host, int most);
  void take(int place);
  /// Adds partners to the one member so far, which has this slack, and puts the host last.
  void fill_pack(int core, Time slack);
  bool begin_turn(int core);
  void fill_idle_cores(std::uint64_t just_freed);

  const CostModel& costs_;
  std::map<std::pair<Op, int>, Kind> kinds_;
  std::array<const Kind*, static_cast<std::size_t>(Op::count)>
      latest_kinds_{};  ///< There is one for each operation.
  const Task* tasks_ = nullptr;
  Habits habits_;
  Assignment assignment_;
  std::vector<State> states_;
  std::vector<int> next_edge_;  ///< Edge 3t + i is input i of task t.
  std::vector<Ready> ready_;    ///< The most urgent comes last.
  std::vector<Value> members_;  ///< These are the tasks of the turn that begins.
  std::vector<Turn> turns_;     ///< There is one for each core.
  std::size_t begun_ = 0;       ///< This many tasks have their place in the order.
  std::uint64_t idle_ = 0;
  Time now_ = 0;
  Time earliest_end_ = 0;  ///< The tasks that have started allow no shorter makespan.
};

}  // namespace esidh::strategies
