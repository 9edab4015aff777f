#pragma once

#include <deque>

#include "core/torsion/logarithm.hpp"

namespace esidh::engine {

/// Makes a logarithm with the optimal strategy for the circle's costs.
core::Logarithm planned_logarithm(const core::UnitCircle& circle, core::PrimePower order);

/// Logarithms in the subgroup of the circle that has a smooth order. For public data. Immutable.
class SmoothLogarithm {
 public:
  using Residues = std::optional<std::vector<mpz_class>>;

  SmoothLogarithm(const core::UnitCircle& circle, std::vector<core::PrimePower> order);

  /// Gives a residue for each prime power, to a base that depends on the order alone, or nothing if z is not
  /// in the subgroup.
  [[nodiscard]] Residues residues_var(const core::Fp2& z) const { return residues_var({&z, 1}).front(); }
  /// The same for several, which share the lanes.
  [[nodiscard]] std::vector<Residues> residues_var(std::span<const core::Fp2> zs) const;
  /// The least k for which z is the k-th power of the base, if there is one, from the residues of both.
  [[nodiscard]] std::optional<mpz_class> quotient(const std::vector<mpz_class>& of_z,
                                                  const std::vector<mpz_class>& of_base) const;

 private:
  const core::UnitCircle& circle_;
  std::vector<core::PrimePower> order_;
  std::deque<core::Logarithm> parts_;
};

}  // namespace esidh::engine
