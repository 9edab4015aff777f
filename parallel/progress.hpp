#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace esidh::parallel {

/// Data this far apart is not shared by accident: two cache lines, since processors prefetch them in pairs.
inline constexpr std::size_t false_sharing_range = 128;

/// A counter that one thread raises and others wait for.
class Progress {
 public:
  static constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();

  /// Back to 0, while no other thread uses it.
  void reset() {
    value_.store(0, std::memory_order_relaxed);
    alarm_.store(never, std::memory_order_relaxed);
  }

  [[nodiscard]] std::uint32_t value() const { return value_.load(std::memory_order_acquire); }

  /// A plain store and a plain load. With no fence between them, a thread that falls asleep at that very
  /// moment can be missed; the next call wakes it, or else its own timer.
  void publish(std::uint32_t value) {
    value_.store(value, std::memory_order_release);
    if (value >= alarm_.load(std::memory_order_relaxed)) [[unlikely]] {
      wake_sleepers();
    }
  }

  /// Spins, then sleeps, until the value is at least `target`, and returns the value seen.
  /// Throws std::runtime_error if another thread of the team has failed meanwhile.
  std::uint32_t wait_for(std::uint32_t target);

 private:
  void wake_sleepers();
  std::uint32_t sleep_until(std::uint32_t target);

  alignas(false_sharing_range) std::atomic<std::uint32_t> value_ = 0;
  /// The least value that a sleeper waits for. Sleepers sleep on this word.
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
