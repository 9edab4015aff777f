#include "engine/fixed_bases.hpp"

#include <algorithm>

namespace esidh::engine {

strategies::Parts FixedBases::parts_of(const strategies::TaskGraph& graph, int scalar) const {
  strategies::Parts parts;
  for (std::size_t i = 0; i < graph.parts.size(); ++i) {
    const auto own = std::ranges::find(degree_, graph.parts[i].ell, &core::PrimePower::ell);
    parts[own - degree_.begin()] = graph.scalars[scalar].basis[i];
  }
  return parts;
}

/// It comes by way of ever smaller halves of the parts, which the bases of other parts share.
const core::Basis& FixedBases::basis(const strategies::TaskGraph& graph, int scalar) {
  const strategies::Parts wanted = parts_of(graph, scalar);
  strategies::Parts held = strategies::first_parts(degree_.size());
  const core::Basis* basis = &whole_;
  for (std::size_t first = 0, end = degree_.size(); held != wanted;) {
    const std::size_t middle = (first + end) / 2;
    const strategies::Parts low = held & strategies::first_parts(middle);
    const bool is_low = (wanted & ~low).none();
    (is_low ? end : first) = middle;
    const strategies::Parts kept = is_low ? low : (wanted & low).none() ? held & ~low : wanted;
    const auto [place, is_new] = bases_.try_emplace(kept);
    if (is_new)
      place->second = multiplied_var(*basis, strategies::chosen_from(degree_, held & ~kept), curve_);
    basis = &place->second;
    held = kept;
  }
  return *basis;
}

core::Comb& FixedBases::comb(const strategies::TaskGraph& graph, int scalar) {
  const strategies::Scalar& own = graph.scalars[scalar];
  const core::Comb::Windows windows{own.ell, own.shift + own.digits, strategies::comb_width(own.ell)};
  const core::Basis& on = basis(graph, scalar);
  const std::vector order = strategies::chosen_from(degree_, parts_of(graph, scalar));
  return combs_.try_emplace({&on, windows.ell, windows.digits}, curve_, on, order, windows).first->second;
}

}  // namespace esidh::engine
