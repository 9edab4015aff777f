#include "core/fp_asm/look_up.hpp"

#include <array>
#include <cstring>

#include "core/fp_asm/cpu.hpp"
#include "core/numbers/constant_time.hpp"

namespace esidh::fp_asm {
namespace {

using TwoLimbs = Limb __attribute__((vector_size(16)));
using FourLimbs = Limb __attribute__((vector_size(32)));

/// Takes `Count` limbs from every entry at once, so that they stay in vector registers.
template <class Vector, std::size_t Count>
[[gnu::always_inline]] inline void look_up_columns(Limb* out, const Limb* table, std::size_t entries,
                                                   std::size_t limbs, Limb index) {
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(Limb);
  std::array<Vector, Count / lanes> found{};
  for (std::size_t entry = 0; entry < entries; ++entry, table += limbs) {
    const Limb mask = core::mask_if_equal(entry, index);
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
  look_up_by<FourLimbs>(out, table, entries, limbs, index);
}
#endif

}  // namespace

void look_up(Limb* out, const Limb* table, std::size_t entries, std::size_t limbs, Limb index) {
#ifdef __x86_64__
  if (cpu_features().avx2) return look_up_by_avx2(out, table, entries, limbs, index);
#endif
  look_up_by<TwoLimbs>(out, table, entries, limbs, index);
}

}  // namespace esidh::fp_asm
