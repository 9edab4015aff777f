#include "engine/fixed_bases.hpp"

namespace esidh::engine {

const core::Basis& FixedBases::basis(strategies::Parts parts) {
  if (const auto made = bases_.find(parts); made != bases_.end()) return made->second;
  std::vector<core::PrimePower> others;
  for (std::size_t i = 0; i < degree_.size(); ++i) {
    if ((parts >> i & 1) == 0) others.push_back(degree_[i]);
  }
  return bases_.emplace(parts, multiplied_var(whole_, others, curve_)).first->second;
}

core::Comb& FixedBases::comb(const strategies::Scalar& scalar) {
  const core::Comb::Windows windows{scalar.ell, scalar.shift + scalar.digits,
                                    strategies::comb_width(scalar.ell)};
  return combs_.try_emplace(scalar.basis, curve_, basis(scalar.basis), riders_.xp, windows).first->second;
}

}  // namespace esidh::engine
