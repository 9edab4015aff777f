#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>

namespace esidh::parallel {

/// Readings of a counter that runs at a fixed, unknown rate. Only ratios of their differences mean anything.
using Ticks = std::int64_t;

/// It takes a few nanoseconds, so a thread can read it between tasks.
inline Ticks ticks() {
#if defined(__x86_64__)
  return static_cast<Ticks>(__builtin_ia32_rdtsc());
#else
  return std::chrono::steady_clock::now().time_since_epoch().count();
#endif
}

/// How long the calling thread has been on a CPU. This takes a system call.
inline std::chrono::duration<double> thread_cpu_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace esidh::parallel
