#include "core/numbers/constant_time.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#endif

namespace esidh::core {
namespace {

using Pair = Limb __attribute__((vector_size(16)));

Pair pair_at(const Limb* limbs) {
  Pair pair;
  std::memcpy(&pair, limbs, sizeof pair);
  return pair;
}

}  // namespace

void swap_by_masks(Limb* first, Limb* second, const Limb* a, const Limb* b, std::size_t limbs,
                   std::span<const Limb> masks) {
  const std::size_t stride = std::max<std::size_t>(masks.size(), 2);
  for (std::size_t start = 0; start < stride; start += 2) {
    const Pair mask{masks[start], masks[(start + 1) % masks.size()]};
    for (std::size_t at = start; at < limbs; at += stride) {
      const Pair difference = (pair_at(a + at) ^ pair_at(b + at)) & mask;
      const std::array swapped{pair_at(a + at) ^ difference, pair_at(b + at) ^ difference};
      std::memcpy(first + at, swapped.data(), sizeof(Pair));
      std::memcpy(second + at, &swapped[1], sizeof(Pair));
    }
  }
}

Limb read_limbs(Limbs& out, std::span<const std::uint8_t> bytes) {
  out.fill(0);
  Limb beyond = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    (i / 8 < out.size() ? out[i / 8] : beyond) |= Limb{bytes[i]} << (8 * (i % 8));
  }
  return beyond;
}

void declassify([[maybe_unused]] std::span<std::uint8_t> bytes) {
#ifdef VALGRIND_MAKE_MEM_DEFINED
  VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size());
#endif
}

bool declassified(bool fact) {
  auto byte = static_cast<std::uint8_t>(fact);
  declassify({&byte, 1});
  return byte != 0;
}

void wipe(void* memory, std::size_t bytes) {
  if (bytes > 0) explicit_bzero(memory, bytes);
}

[[gnu::noinline]] void wipe_stack(std::size_t routine_bytes) {
  const std::size_t bytes =
      routine_bytes + (std::size_t{12} << 10);  // The frames above a routine take the rest.
  wipe(__builtin_alloca(bytes), bytes);
}

}  // namespace esidh::core
