#pragma once

#include "core/formulas/montgomery.hpp"

// Points with both coordinates, on the short Weierstrass curve that x -> x + A/3 makes of a Montgomery
// curve. Fixed-base combs use them, since x-only arithmetic cannot add arbitrary points.

namespace esidh::core {

template <FieldElement F>
struct AffinePoint {
  F x;
  F y;
};

/// (X/ZZ, Y/ZZZ), where ZZ^3 = ZZZ^2.
template <FieldElement F>
struct CombPoint {
  F x;
  F y;
  F zz;
  F zzz;
};

/// P + Q, where Q's coordinates over P's denominators are `run` and `rise` above P's. 6M + 2S.
template <FieldElement F>
CombPoint<F> along_chord(const CombPoint<F>& p, const F& run, const F& rise) {
  const F run2 = square(run);
  const F run3 = run * run2;
  const F scaled_x = p.x * run2;
  const F x = square(rise) - (run3 + twice(scaled_x));
  return {x, rise * (scaled_x - x) - p.y * run3, p.zz * run2, p.zzz * run3};
}

/// P + Q, where neither is neutral and P is neither Q nor -Q. 8M + 2S.
template <FieldElement F>
CombPoint<F> added(const CombPoint<F>& p, const AffinePoint<F>& q) {
  return along_chord(p, q.x * p.zz - p.x, q.y * p.zzz - p.y);
}

/// The same for two sums. 12M + 2S.
template <FieldElement F>
CombPoint<F> added(const CombPoint<F>& p, const CombPoint<F>& q) {
  const CombPoint<F> scaled{p.x * q.zz, p.y * q.zzz, p.zz * q.zz, p.zzz * q.zzz};
  return along_chord(scaled, q.x * p.zz - scaled.x, q.y * p.zzz - scaled.y);
}

/// The x-coordinate on the Montgomery curve. 1M.
template <FieldElement F>
XPoint<F> on_montgomery(const CombPoint<F>& p, const F& a_over_3) {
  return {p.x - a_over_3 * p.zz, p.zz};
}

}  // namespace esidh::core
