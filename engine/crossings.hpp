#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/bound_plan.hpp"

namespace esidh::engine {

/// The tasks of a plan that overwrite what another core has read. A store to such memory holds up all later
/// stores until that core has given it up, unless it was claimed beforehand. The addresses depend on the plan
/// alone.
class Crossings {
 public:
  explicit Crossings(const BoundPlan& bound);

  /// Starts to take the place of the task's result from the other cores' caches, if they have it. The last of
  /// a pack does so for all its members.
  void claim_result(std::uint32_t task) const;

 private:
  using Place = std::span<const core::Limb>;

  std::vector<std::uint32_t> first_{0};  ///< For each task, and for the end, an index into `places_`.
  std::vector<Place> places_;
};

}  // namespace esidh::engine
