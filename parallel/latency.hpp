#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "parallel/executor.hpp"
#include "parallel/team.hpp"

namespace esidh::parallel {

/// A chain of tasks that is passed round a team, to time its hand-offs. Only its constructor allocates.
class Ring {
 public:
  /// It times at least so many hand-offs, in whole laps.
  Ring(int cores, int handoffs);

  /// Call before each run, outside the parallel region.
  void reset() { executor_.reset(); }
  /// Every thread of the team calls this once. The tasks are numbered from 0 to tasks() - 1.
  template <class Body>
  void run_share(int thread, int threads, Body&& body) {
    executor_.run_share(thread, threads, [&](std::uint32_t task) {
      body(task);
      if (task == lap_) start_ = Clock::now();
      if (task == lap_ + handoffs_) end_ = Clock::now();
    });
  }
  [[nodiscard]] std::uint32_t tasks() const { return lap_ + handoffs_ + 1; }
  /// The mean time of a hand-off in the last run, which had these threads and at least two.
  [[nodiscard]] double handoff_ns(int threads) const;

 private:
  using Clock = std::chrono::steady_clock;

  std::uint32_t lap_;  ///< The first lap is not timed, since it includes the wait for each thread to start.
  std::uint32_t handoffs_;
  Executor executor_;
  Clock::time_point start_;
  Clock::time_point end_;
};

/// Nanoseconds from the end of an awaited task to the start of the task on another core that waits for it:
/// the tenth percentile over chains of empty tasks passed round the team. 0 if the team gets one thread.
/// With a payload, each task also reads that many bytes which the task before it wrote.
[[nodiscard]] double measure_handoff_ns(Team& team, std::size_t payload_bytes = 0, int chains = 50);

/// Nanoseconds for Team::run with an empty body, pinning included: the tenth percentile.
[[nodiscard]] double measure_region_ns(Team& team);

/// Nanoseconds for an empty parallel region of a team that is gathered already: the tenth percentile.
[[nodiscard]] double measure_fork_ns(Team& team);

}  // namespace esidh::parallel
