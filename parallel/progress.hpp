#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "parallel/machine/cache_lines.hpp"
#include "parallel/timing/ticks.hpp"

namespace esidh::parallel {

/// A counter that one thread raises and others wait for.
class Progress {
 public:
  static constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();

  /// Whether the count has been reached. It does not wait.
  [[nodiscard]] bool has_reached(std::uint32_t count) const {
    return count_.load(std::memory_order_acquire) >= count;
  }

  /// A plain store and a plain load. With no fence between them, a thread that falls asleep at that very
  /// moment can be missed; the next call wakes it, or else its own timer.
  void publish(std::uint32_t count) {
    count_.store(count, std::memory_order_release);
    if (count >= alarm_.load(std::memory_order_relaxed)) [[unlikely]] {
      wake_sleepers();
    }
  }

  /// Spins, then sleeps, until the count has been reached. Returns how long that took, but for the last look.
  /// Throws std::runtime_error if another thread of the team has failed meanwhile.
  Ticks wait_for(std::uint32_t count) { return has_reached(count) ? 0 : spin_until(count); }

  /// Back to 0, while no other thread uses it.
  void reset() {
    count_.store(0, std::memory_order_relaxed);
    alarm_.store(never, std::memory_order_relaxed);
  }

 private:
  void wake_sleepers();
  Ticks spin_until(std::uint32_t count);
  void sleep_until(std::uint32_t count);

  alignas(false_sharing_range) std::atomic<std::uint32_t> count_ = 0;
  /// The least count that a sleeper waits for. Sleepers sleep on this word.
  alignas(false_sharing_range) std::atomic<std::uint32_t> alarm_ = never;
};

/// While it lives, tells Progress::wait_for about the team that the calling thread is in.
class WaitPolicy {
 public:
  /// `crowded`: the team has more threads than cores. `failed`: one of its threads has thrown.
  WaitPolicy(bool crowded, const std::atomic<bool>& failed);
  WaitPolicy(const WaitPolicy&) = delete;
  WaitPolicy& operator=(const WaitPolicy&) = delete;
  ~WaitPolicy();

 private:
  friend class Progress;

  bool crowded_;
  const std::atomic<bool>& failed_;
  const WaitPolicy* outer_;
};

}  // namespace esidh::parallel
