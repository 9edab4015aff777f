#include "core/points/isomorphisms.hpp"

#include <algorithm>

namespace esidh::core {

Isomorphisms::ShortForm::ShortForm(const Fp2& a)
    : shift(a * inverse_var(fp2_var(a.field(), {3, 0}))),
      linear(one(a.field()) - a * shift),
      constant(shift * (twice(square(shift)) - one(a.field()))) {}

bool Isomorphisms::scales_var(const Fp2& s) const {
  return (square(s) * from_.linear).equals_var(to_.linear) &&
         (square(s) * s * from_.constant).equals_var(to_.constant);
}

std::vector<Fp2> Isomorphisms::all_var(const RootFinder& finder) const {
  const Fp2 zero(from_.shift.field());
  // These have the root s = u^2: for j = 0, for j = 1728, and for any other j.
  const std::array polynomial =
      from_.linear.is_zero_var()     ? std::array{-to_.constant, zero, zero, from_.constant}
      : from_.constant.is_zero_var() ? std::array{-to_.linear, zero, from_.linear, zero}
      : to_.linear.is_zero_var()
          ? std::array{from_.linear, zero, zero, zero}
          : std::array{-to_.constant * from_.linear, from_.constant * to_.linear, zero, zero};
  std::vector<Fp2> all;
  for (const Fp2& s : finder.roots_var(polynomial)) {
    if (const auto u = scales_var(s) ? finder.square_roots().of_var(s) : std::nullopt)
      all.insert(all.end(), {*u, -*u});
  }
  return all;
}

bool Isomorphisms::match_var(std::span<const Fp2> from_x, std::span<const Fp2> to_x) const {
  // The first X that is not 0 determines s. Without one, equal j-invariants are enough.
  const auto pivot =
      std::ranges::find_if(from_x, [&](const Fp2& x) { return !(x + from_.shift).is_zero_var(); });
  Fp2 s(from_.shift.field());
  if (pivot != from_x.end()) {
    s = (to_x[pivot - from_x.begin()] + to_.shift) * inverse_var(*pivot + from_.shift);
    if (!scales_var(s)) return false;
  } else if (!(square(from_.linear) * from_.linear * square(to_.constant))
                  .equals_var(square(to_.linear) * to_.linear * square(from_.constant))) {
    return false;
  }
  return std::ranges::equal(from_x, to_x, [&](const Fp2& x, const Fp2& image) {
    return (image + to_.shift).equals_var(s * (x + from_.shift));
  });
}

GroupLaw::Point Isomorphisms::image(const Fp2& u, const GroupLaw::Point& p) const {
  if (!p) return p;
  const Fp2 s = square(u);
  return GroupLaw::Affine{s * (p->x + from_.shift) - to_.shift, s * u * p->y};
}

}  // namespace esidh::core
