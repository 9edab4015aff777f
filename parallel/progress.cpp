#include "parallel/progress.hpp"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <ctime>
#include <stdexcept>
#include <utility>

namespace esidh::parallel {
namespace {

using Clock = std::chrono::steady_clock;

/// Longer than the usual waits within a phase, and well below a time slice of the system's scheduler.
constexpr std::chrono::microseconds spin_time{500};
/// From spin_time to this time, a waiting thread yields its CPU but does not sleep. An idle virtual CPU can
/// be slow to wake, so an early sleep could make the other threads wait until they sleep too.
constexpr std::chrono::microseconds time_awake{5000};
/// Looks at the counter between two looks at the clock. A thread without a core of its own stops there.
constexpr int polls_per_round = 64;
/// The most that a missed wake-up costs, and how soon a sleeper learns of a failure in its team.
constexpr timespec sleep_time{.tv_sec = 0, .tv_nsec = 2'000'000};

thread_local const WaitPolicy* current_policy = nullptr;

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

// std::atomic::wait has no time limit, which publishing without a fence relies on.
void futex(std::atomic<std::uint32_t>& word, int operation, std::uint32_t argument, const timespec* limit) {
  static_assert(sizeof word == sizeof(std::uint32_t));
  syscall(SYS_futex, &word, operation, argument, limit, nullptr, 0);
}

}  // namespace

WaitPolicy::WaitPolicy(bool crowded, const std::atomic<bool>& failed)
    : crowded_(crowded), failed_(failed), outer_(std::exchange(current_policy, this)) {}

WaitPolicy::~WaitPolicy() { current_policy = outer_; }

Ticks Progress::spin_until(std::uint32_t count) {
  const Ticks start = ticks();
  Clock::time_point began;
  for (bool first_round = true;; first_round = false) {
    for (int poll = 0; poll < polls_per_round; ++poll) {
      relax();
      const Ticks before_look = ticks();  // Reading it after the last look would delay the next task.
      if (has_reached(count)) return before_look - start;
    }
    if (current_policy == nullptr || current_policy->crowded_) break;
    const Clock::time_point now = Clock::now();
    if (first_round) began = now;
    if (now - began >= time_awake) break;
    if (now - began >= spin_time) sched_yield();
  }
  sleep_until(count);
  return ticks() - start;
}

void Progress::sleep_until(std::uint32_t count) {
  while (!has_reached(count)) {
    if (current_policy != nullptr && current_policy->failed_.load()) {
      throw std::runtime_error("another thread of the team has failed");
    }
    std::uint32_t alarm = alarm_.load();
    if (alarm > count) {
      alarm_.compare_exchange_strong(alarm, count);  // Then look again before sleeping.
    } else {
      futex(alarm_, FUTEX_WAIT_PRIVATE, alarm, &sleep_time);
    }
  }
}

void Progress::wake_sleepers() {
  alarm_.store(never);
  futex(alarm_, FUTEX_WAKE_PRIVATE, std::numeric_limits<int>::max(), nullptr);
}

}  // namespace esidh::parallel
