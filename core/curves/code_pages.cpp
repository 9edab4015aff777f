#include "core/curves/code_pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>

#include "core/curves/lap.hpp"

namespace esidh::core {

bool move_to_fresh_pages(fp_asm::CodeBytes code) {
  void* const fresh = mmap(nullptr, code.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (fresh == MAP_FAILED) return false;
  std::ranges::copy(code, static_cast<std::uint8_t*>(fresh));
  const bool moved =
      mprotect(fresh, code.size(), PROT_READ | PROT_EXEC) == 0 &&
      mremap(fresh, code.size(), code.size(), MREMAP_MAYMOVE | MREMAP_FIXED, code.data()) != MAP_FAILED;
  if (!moved) munmap(fresh, code.size());
  return moved;
}

void move_until_settled(const std::function<double()>& seconds, const std::function<void()>& move) {
  constexpr int most_moves = 6;
  constexpr double tolerance = 1.04;
  // A time that is far below the least so far is not trusted yet, since the CPU may still have been waking
  // up.
  double least = seconds();
  for (int moves = 0; moves < most_moves; ++moves) {
    move();
    const double time = seconds();
    if (time <= tolerance * least && least <= tolerance * time) return;
    least = std::min(least, time);
  }
}

void settle_code(const Field& field) {
  const fp_asm::CodeBytes code = field.form().in_lanes() ? field.form().shared_code() : field.routines().code;
  if (code.empty()) return;
  Lap lap(field);
  const auto best_lap = [&] {
    constexpr int laps = 4;
    double best = HUGE_VAL;
    for (int i = 0; i < laps; ++i) best = std::min(best, lap.run());
    return best;
  };
  move_until_settled(best_lap, [&] { move_to_fresh_pages(code); });
}

}  // namespace esidh::core
