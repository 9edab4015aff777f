#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/surfaces/last_steps.hpp"
#include "core/surfaces/stored_value.hpp"
#include "core/surfaces/surface_programs.hpp"

namespace esidh::core {

/// A product of two Montgomery curves, and the generators of a kernel on it.
struct ProductKernel {
  Two<Fp2> curves;
  Two<PointPair<Fp2>> generators;
  int length = 0;
  bool has_extra_torsion = true;
};

/// The steps of a chain between two products, which take further pairs.
struct KeptSteps {
  /// Each takes two points through a step. The first takes pairs, and so does any that follows a product.
  std::vector<std::function<void(StoredValue&)>> steps;
  /// Unless those end in pairs, these come next, and then the splitting.
  std::vector<ThetaIsogeny<Fp2>> last_steps;
  std::optional<Splitting> splitting;
  Two<XPoint<Fp2>> curves;  ///< The A of each factor of the codomain, as a fraction.

  KeptSteps() = default;
  KeptSteps(KeptSteps&&) = default;
  KeptSteps& operator=(KeptSteps&&) = default;
  ~KeptSteps() {
    for (ThetaIsogeny<Fp2>& step : last_steps) wipe(&step, sizeof step);
  }

  /// Keeps a reference to the program.
  void add(const Program& evaluate, StoredValue isogeny);
  void end_with(const Splitting& last);
  /// Takes two points through all steps, and gives the x of their components.
  [[nodiscard]] Two<PointPair<Fp2>> images(StoredValue points) const;
};

enum class WalkOutcome {
  product,
  jacobian,
  wrong_order,
  dependent,
  not_isotropic,
  needs_extension,  ///< A step has no formulas over Fp2. That never happens to supersingular curves.
};

/// Walks any kernel, and looks at every step: it may be diagonal, glue two curves, or end on a product.
/// `kept` is whole only if the outcome is a product, and then refers to the programs.
WalkOutcome walk_carefully_var(const ProductKernel& kernel, const SurfacePrograms& programs, KeptSteps& kept);

}  // namespace esidh::core
