#pragma once

#include <cstddef>

namespace esidh::parallel {

inline constexpr std::size_t cache_line = 64;
/// Data this far apart is not shared by accident: two cache lines, since processors prefetch them in pairs.
inline constexpr std::size_t false_sharing_range = 2 * cache_line;

/// Starts to take a line from the other cores' caches, so that a store to it need not wait.
inline void prefetch_to_write(const void* address) {
#if defined(__x86_64__)
  // The compiler emits this only for a named CPU. Those that lack it ignore it.
  asm volatile("prefetchw (%0)" : : "r"(address));
#else
  __builtin_prefetch(address, 1);
#endif
}

}  // namespace esidh::parallel
