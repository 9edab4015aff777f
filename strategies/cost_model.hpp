#pragma once

#include <cstdint>
#include <vector>

#include "strategies/task_graph.hpp"

namespace esidh::strategies {

/// In any one unit. Integers keep plans the same on every machine.
using Time = std::int64_t;

class CostModel {
 public:
  [[nodiscard]] Time of(Op op, int degree) const { return table_[index(op, degree)]; }
  [[nodiscard]] Time of(const Task& task) const { return of(task.priced_as(), task.degree); }
  /// Whether two evaluations of this degree are cheaper together.
  [[nodiscard]] bool packs(int degree) const {
    return of(Op::evaluate_packed, degree) > 0 && of(Op::evaluate_packed, degree) < of(Op::evaluate, degree);
  }
  void set(Op op, int degree, Time cost) { table_.at(index(op, degree)) = cost; }

  /// From the end of a task until another core can know of it.
  Time handoff = 0;
  /// Added to a task for each input that its core has neither made nor read before.
  Time fetch = 0;
  /// A task's time while several cores work, in thousandths of its time alone, under a shared clock budget,
  /// shared caches or a virtual machine's neighbours: on the first core, and on the others.
  Time first_crowding = 1000;
  Time crowding = 1000;
  /// What a phase costs besides its tasks: reading the secret and the key, encoding and wiping.
  Time phase_overhead = 0;
  /// Starting and ending a team of more than one thread.
  Time team_overhead = 0;
  /// One parallel region of a fork-join plan, beyond the hand-offs into it and out of it.
  Time fork = 0;

 private:
  static std::size_t index(Op op, int degree) {
    return static_cast<std::size_t>(degree) * op_count + static_cast<std::size_t>(op);
  }

  std::vector<Time> table_ = std::vector<Time>(index(Op{}, max_degree + 1));
};

}  // namespace esidh::strategies
