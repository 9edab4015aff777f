#pragma once

#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "core/torsion/comb.hpp"
#include "strategies/tasks/task_graph.hpp"

namespace esidh::engine {

/// What a phase on a fixed basis knows in advance. Bases and tables are made when first asked for.
class FixedBases {
 public:
  /// `basis` has the order `degree`.
  FixedBases(std::vector<core::PrimePower> degree, const core::Curve<core::Fp2>& curve,
             const core::Basis& basis, const core::Basis& riders)
      : degree_(std::move(degree)), curve_(curve), whole_(basis), riders_(riders) {}

  [[nodiscard]] const core::Curve<core::Fp2>& curve() const { return curve_; }

  [[nodiscard]] const core::Basis& riders() const { return riders_; }

  /// A basis of the torsion of the parts of one of the graph's scalars: the whole one, times the other parts.
  const core::Basis& basis(const strategies::TaskGraph& graph, int scalar);
  core::Comb& comb(const strategies::TaskGraph& graph, int scalar);

 private:
  /// A graph may have the parts in another order than `degree_`.
  [[nodiscard]] strategies::Parts parts_of(const strategies::TaskGraph& graph, int scalar) const;

  std::vector<core::PrimePower> degree_;
  core::Curve<core::Fp2> curve_;
  core::Basis whole_;
  core::Basis riders_;
  std::unordered_map<strategies::Parts, core::Basis> bases_;
  /// The key is the basis, the base of the digits and their number.
  std::map<std::tuple<const core::Basis*, int, int>, core::Comb> combs_;
};

}  // namespace esidh::engine
