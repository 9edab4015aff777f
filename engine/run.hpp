#pragma once

#include <memory>

#include "engine/bound_plan.hpp"

namespace esidh::engine {

/// A plan while it holds one set of inputs, and the way to its outputs.
///
/// This is the guard of the secret. However it goes, by a return or by an exception, it wipes the plan's
/// workspace, and the stack below its holder. So read its outputs in a function that is never inlined.
class Run {
 public:
  Run(BoundPlan& plan, const Inputs& inputs) : plan_(&plan) { plan.load(inputs); }
  /// Its holder loads the items of a batch.
  explicit Run(BoundPlan& plan) : plan_(&plan) {}

  [[nodiscard]] const BoundPlan& plan() const { return *plan_; }

  // Once the plan has run, these read the outputs that its strategies::Finish lists.

  /// Copies run `index` of an output as it is, among runs of this many limbs, and returns the copy.
  const core::Limb* read(core::Limb* copy, std::size_t output, int index, std::size_t limbs) const;
  [[nodiscard]] core::Fp2 element(std::size_t output, int index = 0) const;
  /// Gives the point on the Montgomery curve, whatever the model.
  [[nodiscard]] core::XPoint<core::Fp2> point(std::size_t output) const;
  [[nodiscard]] core::Curve<core::Fp2> curve(std::size_t output) const;
  /// The result of the side ladder.
  [[nodiscard]] core::Fp side_x() const;

  int threads = 1;  ///< This many took part.
  int item = 0;     ///< The outputs that are read are those of this item.

 private:
  struct Wipe {
    void operator()(BoundPlan* plan) const {
      plan->wipe();
      plan->wipe_stack();
    }
  };

  std::unique_ptr<BoundPlan, Wipe> plan_;
};

}  // namespace esidh::engine
