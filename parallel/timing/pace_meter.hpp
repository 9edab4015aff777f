#pragma once

#include <array>
#include <chrono>
#include <span>
#include <vector>

#include "parallel/machine/cache_lines.hpp"
#include "parallel/timing/ticks.hpp"
#include "strategies/tasks/cost_model.hpp"

namespace esidh::parallel {

/// Estimates the paces of a team's threads from the plans that they have just run. Only its constructor
/// allocates.
///
/// No task's time depends on a secret, so neither does an estimate.
class PaceMeter {
 public:
  using Clock = std::chrono::steady_clock;

  explicit PaceMeter(int threads);

  /// Each thread calls this when it is ready to work.
  void arrive(int thread) { reports_[thread].arrival = ticks(); }
  /// Each thread tells, once in a run, how long it was busy on `cpu` with work of this planned cost.
  void report(int thread, int cpu, Ticks busy, strategies::Time planned) {
    reports_[thread] = {reports_[thread].arrival, cpu, busy, planned};
  }
  /// Takes in the reports after a run of the whole team. It began and ended at these times.
  void update(Clock::time_point began, Clock::time_point ended);

  /// Call it once after each run on this many threads. It gives the ticks that a free core takes for a unit
  /// of cost, from the fastest thread of the last few teams, or 0 before the first.
  [[nodiscard]] double free_ticks_per_cost(int threads);
  /// The CPU whose thread lost most time in that run, by coming late or by being slow.
  [[nodiscard]] int most_delayed_cpu(int threads) const;

  /// A thread's place in the order from the fastest to the slowest. Threads of nearly one pace keep their
  /// places.
  [[nodiscard]] int rank_of(int thread) const { return threads_[thread].rank; }
  /// The pace at each rank. The least is strategies::full_pace, as all are before the first update.
  [[nodiscard]] std::span<const strategies::Time> paces() const { return paces_; }

  /// Whether the crossing should be timed again, since a host may move a virtual machine's cores at any time.
  [[nodiscard]] bool wants_crossing(Clock::time_point now) const { return now >= crossing_expires_; }
  void note_crossing(double nanoseconds, Clock::time_point now);
  /// It is false before the first crossing is noted.
  [[nodiscard]] bool is_far() const { return is_far_; }

 private:
  struct alignas(false_sharing_range) Report {
    Ticks arrival = 0;
    int cpu = -1;
    Ticks busy = 0;
    strategies::Time planned = 0;

    /// It is 0 for a thread that had no work.
    [[nodiscard]] double ticks_per_cost() const {
      return planned > 0 ? static_cast<double>(busy) / static_cast<double>(planned) : 0;
    }
  };
  struct Thread {
    int rank = 0;
    int cpu = -1;
    std::array<strategies::Time, 3> readings{};  ///< The latest is first.
    int count = 0;                               ///< This many of them are recent, and from this CPU.

    /// The median of three, which one interrupt cannot move, or else the latest.
    [[nodiscard]] strategies::Time pace() const;
  };

  /// The least ticks for a unit of cost among these first threads. It is infinite if none had work.
  [[nodiscard]] double fastest_of(int threads) const;
  void sort_threads();

  std::vector<Report> reports_;
  std::vector<Thread> threads_;
  std::vector<int> thread_at_rank_;
  strategies::Paces paces_;
  Clock::time_point last_end_;
  Clock::time_point crossing_expires_;
  bool is_far_ = false;
  double free_ticks_per_cost_ = 0;
};

}  // namespace esidh::parallel
