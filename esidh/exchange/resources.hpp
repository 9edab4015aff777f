#pragma once

#include "core/numbers/integers.hpp"
#include "parallel/machine/stack.hpp"

namespace esidh::detail {

/// Throws Error unless the calling thread has `usual` left of its stack, or more for a long prime. Its
/// formulas have deep frames, and pairings call them from deep frames of their own.
inline void require_stack_for(const mpz_class& p, std::size_t usual = parallel::phase_stack) {
  constexpr int longest_on_usual_stack = 1536;
  parallel::require_stack(core::bit_length(p) > longest_on_usual_stack ? parallel::long_prime_stack : usual);
}

}  // namespace esidh::detail
