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
using Quad = Limb __attribute__((vector_size(32)));

Pair pair_at(const Limb* limbs) {
  Pair pair;
  std::memcpy(&pair, limbs, sizeof pair);
  return pair;
}

/// Takes `Count` limbs from every entry at once, so that they stay in vector registers.
template <class Vector, std::size_t Count>
[[gnu::always_inline]] inline void look_up_columns(Limb* out, const Limb* table, std::size_t entries,
                                                   std::size_t limbs, Limb index) {
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(Limb);
  std::array<Vector, Count / lanes> found{};
  for (std::size_t entry = 0; entry < entries; ++entry, table += limbs) {
    const Limb mask = mask_if_equal(entry, index);
    for (std::size_t i = 0; i < found.size(); ++i) {
      Vector each;
      std::memcpy(&each, table + lanes * i, sizeof each);
      found[i] |= each & mask;
    }
  }
  std::memcpy(out, found.data(), sizeof found);
}

template <class Vector>
[[gnu::always_inline]] inline void look_up_by(Limb* out, const Limb* table, std::size_t entries,
                                              std::size_t limbs, Limb index) {
  std::size_t at = 0;
  for (; at + 24 <= limbs; at += 24) look_up_columns<Vector, 24>(out + at, table + at, entries, limbs, index);
  for (; at + 8 <= limbs; at += 8) look_up_columns<Vector, 8>(out + at, table + at, entries, limbs, index);
  if (at < limbs) look_up_columns<Vector, 4>(out + at, table + at, entries, limbs, index);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void look_up_by_avx2(Limb* out, const Limb* table, std::size_t entries,
                                             std::size_t limbs, Limb index) {
  look_up_by<Quad>(out, table, entries, limbs, index);
}
#endif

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

void look_up(Limb* out, const Limb* table, std::size_t entries, std::size_t limbs, Limb index) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return look_up_by_avx2(out, table, entries, limbs, index);
#endif
  look_up_by<Pair>(out, table, entries, limbs, index);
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
