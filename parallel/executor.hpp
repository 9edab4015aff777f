#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "parallel/progress.hpp"
#include "strategies/ordering.hpp"

namespace esidh::parallel {

/// Runs an ordering on a team of any size. Each thread has one counter, which says how far along the global
/// order it is; nothing else is shared.
class Executor {
 public:
  /// Keeps a reference to `ordering`. Throws std::invalid_argument if running it could hang.
  explicit Executor(const strategies::Ordering& ordering);
  explicit Executor(strategies::Ordering&&) = delete;

  /// Call before each run, outside the parallel region.
  void reset();

  /// Calls `body(task)` for each task whose core is `thread` modulo `threads`, in the global order and after
  /// the tasks that it waits for. Every thread of the team must call this once.
  template <class Body>
  void run_share(int thread, int threads, Body&& body) {
    if (thread >= ordering_.cores) return;
    const auto self = static_cast<std::uint32_t>(thread);
    const auto team = static_cast<std::uint32_t>(threads);
    const strategies::Ordering::Entry* const tasks = ordering_.tasks.data();
    const auto count = static_cast<std::uint32_t>(ordering_.tasks.size());
    const bool merged = threads < ordering_.cores;
    const auto runner_of = [&](std::uint32_t task) {
      return merged ? tasks[task].core % team : tasks[task].core;
    };
    std::uint32_t* const seen = begin_share(self);
    Progress& own = progress_[self];

    for (std::uint32_t task = merged ? 0 : first_on_core_[self]; task < count;
         task = merged ? task + 1 : next_on_core_[task]) {
      if (runner_of(task) != self) continue;
      for (const std::uint32_t earlier : ordering_.waits_of(task)) {
        const std::uint32_t other = runner_of(earlier);
        if (seen[other] <= earlier) seen[other] = progress_[other].wait_for(earlier + 1);
      }
      body(task);
      if (tasks[task].awaited) own.publish(task + 1);
    }
  }

 private:
  /// Returns what `thread` has seen of each thread's counter: nothing yet, and all of its own.
  std::uint32_t* begin_share(std::uint32_t thread);

  const strategies::Ordering& ordering_;
  std::vector<std::uint32_t> first_on_core_;
  std::vector<std::uint32_t> next_on_core_;
  /// Each thread publishes one more than its last finished task that is awaited.
  std::vector<Progress> progress_;
  std::size_t seen_stride_;
  std::vector<std::uint32_t> seen_;  ///< One padded row for each thread.
};

}  // namespace esidh::parallel
