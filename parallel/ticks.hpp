#pragma once

#include <chrono>
#include <cstdint>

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

}  // namespace esidh::parallel
