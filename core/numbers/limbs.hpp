#pragma once

#include <array>
#include <cstdint>

namespace esidh::core {

/// One word of a little-endian integer.
using Limb = std::uint64_t;
using WideLimb = __uint128_t;

/// The largest prime that a field can have.
inline constexpr int max_prime_bits = 4096;
/// These hold such a prime and the two spare bits that lazy reduction needs.
inline constexpr int max_limbs = 65;
using Limbs = std::array<Limb, max_limbs>;

}  // namespace esidh::core
