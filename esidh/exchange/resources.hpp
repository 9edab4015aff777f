#pragma once

#include <algorithm>

#include "core/numbers/integers.hpp"
#include "esidh/options.hpp"
#include "parallel/machine/stack.hpp"
#include "parallel/topology.hpp"
#include "support/errors.hpp"

namespace esidh::detail {

/// The cores that the options ask for, or the default. Throws Error.
inline int cores_for(const Options& options) {
  if (options.cores < 0 || options.cores > Options::max_cores)
    support::fail_input("cores cannot be {}; give a number from 1 to {}", options.cores, Options::max_cores);
  return options.cores > 0 ? options.cores : std::min(parallel::default_cores(), Options::max_cores);
}

/// Throws Error unless the calling thread has `usual` left of its stack, or more for a long prime. Its
/// formulas have deep frames, and pairings call them from deep frames of their own.
inline void require_stack_for(const mpz_class& p, std::size_t usual = parallel::phase_stack) {
  constexpr int longest_on_usual_stack = 1536;
  parallel::require_stack(core::bit_length(p) > longest_on_usual_stack ? parallel::long_prime_stack : usual);
}

}  // namespace esidh::detail
