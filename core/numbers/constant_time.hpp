#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/numbers/limbs.hpp"

namespace esidh::core {

/// The same value, but one that the optimiser cannot reason about and so cannot turn into a branch.
inline Limb opaque(Limb value) {
  asm("" : "+r"(value));
  return value;
}

/// All ones if `bit` is 1, and zero if it is 0.
inline Limb mask_of(Limb bit) { return opaque(0 - bit); }

/// All ones if a == b, for values below 2^63.
inline Limb mask_if_equal(Limb a, Limb b) { return mask_of(((a ^ b) - 1) >> 63); }

/// All ones if every limb is 0.
inline Limb mask_if_zero(std::span<const Limb> limbs) {
  Limb any = 0;
  for (const Limb limb : limbs) any |= limb;
  return mask_if_equal((any >> 1) | (any & 1), 0);
}

/// out = mask ? a : b.
inline void select(Limb* out, const Limb* a, const Limb* b, Limb mask, std::size_t limbs) {
  for (std::size_t i = 0; i < limbs; ++i) out[i] = b[i] ^ ((a[i] ^ b[i]) & mask);
}

/// Copies a to `first` and b to `second`, or the other way round where the mask is all ones. The limbs take
/// the masks in turn. There is one mask or an even number of them, and that number and 2 divide `limbs`.
void swap_by_masks(Limb* first, Limb* second, const Limb* a, const Limb* b, std::size_t limbs,
                   std::span<const Limb> masks);

/// Reads a little-endian integer. Returns the OR of the bytes that do not fit.
Limb read_limbs(Limbs& out, std::span<const std::uint8_t> bytes);

/// A fact about a secret that may be known, such as whether it is in range. Only such facts are branched on.
bool declassified(bool fact);
/// The same for a public key. Under valgrind, these two mark what they are given as defined.
void declassify(std::span<std::uint8_t> bytes);

/// Zeroes memory in a way that the optimiser keeps.
void wipe(void* memory, std::size_t bytes);

/// No scalar routine takes more stack than this, and nor does a change of form.
inline constexpr std::size_t usual_routine_stack = std::size_t{12} << 10;
/// Zeroes the part of the stack that the routines called from here have used.
/// `routine_bytes` is the deepest that one of them goes.
void wipe_stack(std::size_t routine_bytes = usual_routine_stack);

}  // namespace esidh::core
