#include "core/fp_asm/bounds.hpp"

#include <algorithm>
#include <cmath>

namespace esidh::fp_asm {
namespace {

/// Bounds are multiples of this, so that their sums and products are exact.
constexpr Bound grain = 1.0 / 1024;

int rounded_up(Bound bound) { return static_cast<int>(std::ceil(bound)); }

}  // namespace

Bounds::Bounds(int headroom, bool extra_row)
    : headroom_(headroom), limit_(std::min(headroom, max_multiple)), extra_row_(extra_row) {}

std::optional<Bounds::Call> Bounds::add(Bound a, Bound b) const {
  if (a + b > limit_) return std::nullopt;
  return Call{0, a + b};
}

std::optional<Bounds::Call> Bounds::sub(Bound a, Bound b) const {
  const int k = rounded_up(b);
  if (a + k > limit_) return std::nullopt;
  return Call{k, a + k};
}

std::optional<Bounds::Call> Bounds::mul(Bound a, Bound b) const {
  const int k = rounded_up(2 * b);
  // The imaginary part, a0 b1 + a1 b0 + k a0, is the larger.
  return product(k, 2 * a, k + b, a * (2 * b + k));
}

std::optional<Bounds::Call> Bounds::sqr(Bound a) const {
  const int k = rounded_up(a);
  return product(k, a + k, 2 * a, 2 * a * (a + k));
}

Bounds::Call Bounds::reduce(Bound a) {
  const int k = rounded_up(a / 2);
  return {k, static_cast<Bound>(k)};
}

std::optional<Bounds::Call> Bounds::product(int multiple, Bound multiplier, Bound multiplicand,
                                            Bound wide) const {
  // Between rows the accumulator holds up to the multiplicand plus p; after them, p plus wide/W.
  const Bound reduced = 1 + grain * std::ceil(wide / headroom_ / grain);
  if (multiplier > limit_ || multiplicand + 1 > limit_ || reduced > limit_) return std::nullopt;
  return Call{multiple, extra_row_ ? 1 + grain : reduced};
}

}  // namespace esidh::fp_asm
