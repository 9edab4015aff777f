#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace esidh::fp_asm::avx2 {

#if defined(__x86_64__)

/// The control register that rounds to nearest and does not trap on inexact results, but is otherwise
/// `state`.
inline unsigned with_nearest_rounding(std::uint64_t state) {
  return (state & ~unsigned{_MM_ROUND_MASK}) | _MM_MASK_INEXACT;
}

/// Makes this thread round so, and returns the caller's state. Writing the register is slow, and rarely
/// needed.
inline std::uint64_t round_to_nearest() {
  const unsigned state = _mm_getcsr();
  if (with_nearest_rounding(state) != state) _mm_setcsr(with_nearest_rounding(state));
  return state;
}

inline void restore_rounding(std::uint64_t state) {
  if (with_nearest_rounding(state) != state) _mm_setcsr(state);
}

#else

inline std::uint64_t round_to_nearest() { return 0; }
inline void restore_rounding(std::uint64_t /*state*/) {}

#endif

}  // namespace esidh::fp_asm::avx2
