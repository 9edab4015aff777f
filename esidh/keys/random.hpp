#pragma once

#include <cstdint>
#include <span>

namespace esidh::detail {

/// The bytes come from the system's generator. Throws Error.
void fill_randomly(std::span<std::uint8_t> out);

/// Cuts a little-endian integer, whose last byte holds its top bit, to this many bits.
inline void keep_low_bits(std::span<std::uint8_t> integer, int bits) {
  integer.back() &= 0xff >> (8 * integer.size() - bits);
}

inline std::size_t bytes_for(int bits) { return (static_cast<std::size_t>(bits) + 7) / 8; }

}  // namespace esidh::detail
