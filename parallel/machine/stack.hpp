#pragma once

#include <cstddef>

namespace esidh::parallel {

/// Each thread of a team needs this much free stack. So does a caller, or more where its work starts a phase
/// from deep frames, as compression does.
inline constexpr std::size_t least_stack = std::size_t{96} << 10;

/// A call on a parameter set whose prime has over 1,536 bits needs this much below its first frame.
inline constexpr std::size_t long_prime_stack = std::size_t{128} << 10;

/// Throws Error if the calling thread has less than `needed` left. Only a thread's first call allocates.
void require_stack(std::size_t needed = least_stack);
/// What a phase needs below the frame that starts it. The rest of least_stack covers the frames above that.
inline constexpr std::size_t phase_stack = std::size_t{64} << 10;

/// The stack of a thread that OpenMP starts: what OMP_STACKSIZE says, or else the system's default.
[[nodiscard]] std::size_t worker_stack();

}  // namespace esidh::parallel
