#include "core/numbers/kernel_layout.hpp"

#include <array>
#include <limits>

namespace esidh::core {
namespace {

/// What depends on the number of baby steps, in products. Sums are counted in where they are many.
struct BabyPrices {
  int babies;
  int polynomials;  ///< Making those for one point.
  int powers;       ///< Preparing one giant step.
};
/// The next size, 62, would save 3% at the largest degrees, with code that outgrows the caches.
constexpr std::array<BabyPrices, 4> baby_prices{{{2, 25, 11}, {6, 140, 13}, {14, 500, 15}, {30, 1700, 17}}};
/// More giant steps in a share would save next to nothing, and leave cores waiting.
constexpr int most_giants = 32;

/// The work of an isogeny with four points and its codomain, plus the longest path through it.
int price_of(const KernelLayout& layout, const BabyPrices& prices) {
  constexpr int evaluations = 5;
  constexpr int addition = 6;
  constexpr int inversion = 60;
  constexpr int plain_factor = 4;
  const int babies = (addition + 7) * layout.babies;
  const int powers = layout.giants * prices.powers + inversion;
  const int resultant = layout.giants * (layout.babies * 5 / 4 + 3) + 6;
  const int share = layout.giants * addition + powers + evaluations * resultant;
  const int work = babies + layout.shares * share + layout.rest * addition +
                   evaluations * (prices.polynomials + layout.rest * plain_factor);
  return work + babies + layout.giants * addition + powers + resultant + layout.rest * plain_factor;
}

}  // namespace

KernelLayout KernelLayout::for_degree(int degree) {
  const int half = degree / 2;
  KernelLayout best{baby_prices[0].babies, 0, 1, half};
  int least = std::numeric_limits<int>::max();
  for (const BabyPrices& prices : baby_prices) {
    for (int giants = 1; giants <= most_giants; ++giants) {
      const int covered = 2 * prices.babies * giants;
      const KernelLayout layout{prices.babies, half / covered, giants, half % covered};
      if (layout.shares == 0 || price_of(layout, prices) >= least) continue;
      least = price_of(layout, prices);
      best = layout;
    }
  }
  return best;
}

}  // namespace esidh::core
