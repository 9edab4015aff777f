#include "esidh/detail/fixed_bases.hpp"

namespace esidh::detail {

FixedBases::FixedBases(const core::ParameterSet& set, const core::Field& field, int party)
    : degree_(set.degree(party)),
      curve_(set.curve(field)),
      whole_(set.basis(field, party)),
      riders_(set.basis(field, 1 - party)) {}

const core::Basis& FixedBases::basis(strategies::Parts parts) {
  if (const auto made = bases_.find(parts); made != bases_.end()) return made->second;
  std::vector<core::PrimePower> others;
  for (std::size_t i = 0; i < degree_.size(); ++i) {
    if ((parts >> i & 1) == 0) others.push_back(degree_[i]);
  }
  return bases_.emplace(parts, multiplied_var(whole_, others, curve_)).first->second;
}

core::Comb& FixedBases::comb(const strategies::Scalar& scalar) {
  const core::Comb::Shape shape{scalar.ell, scalar.shift + scalar.digits, strategies::comb_width(scalar.ell)};
  return combs_.try_emplace(scalar.basis, curve_, basis(scalar.basis), riders_.xp, shape).first->second;
}

}  // namespace esidh::detail
