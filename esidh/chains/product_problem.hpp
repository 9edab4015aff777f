#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/surfaces/careful_walk.hpp"
#include "engine/operations/operations.hpp"
#include "esidh/product.hpp"

// What a chain of dimension two does before and after its plan, alone or in a batch. Every call throws Error.

namespace esidh::detail {

/// A thread needs this much free stack for any of it.
inline constexpr std::size_t product_stack = std::size_t{448} << 10;

using TwoCurves = core::Two<core::Fp2>;

/// A kernel that a user has given. It is wiped when it goes.
class ProductProblem : public core::ProductKernel {
 public:
  ProductProblem(const TwoCurves& given_curves, std::span<const CurvePair> given_generators, int steps,
                 ExtraTorsion asked);
  ProductProblem(const ProductProblem&) = delete;
  ProductProblem& operator=(const ProductProblem&) = delete;
  ~ProductProblem() { core::wipe(&generators, sizeof generators); }

  /// Finds out whether there is extra torsion, unless the user has said so.
  void detect_torsion_var(const engine::Operations& operations);
  /// Takes the outcome of a plan, or else walks carefully. It throws unless the chain ends on a product.
  void conclude_var(std::optional<core::WalkOutcome> outcome, const engine::Operations& operations,
                    core::KeptSteps& kept) const;

 private:
  ExtraTorsion asked_;
};

/// Pairs travel in twos, and an odd one has its twin beside it.
std::vector<core::StoredValue> read_in_twos(const TwoCurves& curves, std::span<const CurvePair> points);

/// Takes `count` pairs through the steps. Gives the A of both factors, and then the x of each component.
std::vector<core::XPoint<core::Fp2>> fractions_of(const core::KeptSteps& kept,
                                                  std::vector<core::StoredValue> twos, std::size_t count);

}  // namespace esidh::detail
