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

  /// Calls `body(step)` for each step whose lane is `thread` modulo `threads`, in the global order and after
  /// the steps that it waits for. Every thread of the team must call this once.
  template <class Body>
  void run_share(int thread, int threads, Body&& body) {
    if (thread >= ordering_.lanes) return;
    const auto self = static_cast<std::uint32_t>(thread);
    const auto team = static_cast<std::uint32_t>(threads);
    const strategies::Ordering::Step* const steps = ordering_.steps.data();
    const auto count = static_cast<std::uint32_t>(ordering_.steps.size());
    const bool merged = threads < ordering_.lanes;
    const auto runner_of = [&](std::uint32_t step) {
      return merged ? steps[step].lane % team : steps[step].lane;
    };
    std::uint32_t* const seen = begin_share(self);
    Progress& own = progress_[self];

    for (std::uint32_t step = merged ? 0 : first_in_lane_[self]; step < count;
         step = merged ? step + 1 : next_in_lane_[step]) {
      if (runner_of(step) != self) continue;
      for (const std::uint32_t earlier : ordering_.waits_of(step)) {
        const std::uint32_t other = runner_of(earlier);
        if (seen[other] <= earlier) seen[other] = progress_[other].wait_for(earlier + 1);
      }
      body(step);
      if (steps[step].awaited) own.publish(step + 1);
    }
  }

 private:
  /// Returns what `thread` has seen of each thread's counter: nothing yet, and all of its own.
  std::uint32_t* begin_share(std::uint32_t thread);

  const strategies::Ordering& ordering_;
  std::vector<std::uint32_t> first_in_lane_;
  std::vector<std::uint32_t> next_in_lane_;
  std::vector<Progress> progress_;  ///< By thread: one more than its last finished step that is awaited.
  std::size_t seen_stride_;
  std::vector<std::uint32_t> seen_;  ///< One padded row for each thread.
};

}  // namespace esidh::parallel
