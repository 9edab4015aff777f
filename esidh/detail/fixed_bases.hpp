#pragma once

#include <map>
#include <utility>

#include "core/comb.hpp"
#include "core/parameter_set.hpp"
#include "strategies/task_graph.hpp"

namespace esidh::detail {

/// What one party's key generation knows in advance. Bases and tables are made when first asked for.
class FixedBases {
 public:
  FixedBases(const core::ParameterSet& set, const core::Field& field, int party);

  [[nodiscard]] const core::Curve<core::Fp2>& curve() const { return curve_; }
  /// The other party's basis, whose image is the public key.
  [[nodiscard]] const core::Basis& riders() const { return riders_; }

  /// A basis of the torsion of some of the parts: the party's own, times the other parts.
  const core::Basis& basis(strategies::Parts parts);
  core::Comb& comb(const strategies::Scalar& scalar);

 private:
  const std::vector<core::PrimePower>& degree_;
  core::Curve<core::Fp2> curve_;
  core::Basis whole_;
  core::Basis riders_;
  std::map<strategies::Parts, core::Basis> bases_;
  std::map<strategies::Parts, core::Comb> combs_;
};

}  // namespace esidh::detail
