#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/bound_plan.hpp"

namespace esidh::engine {

/// The memory that each task of a plan must take from other cores' caches. Asked for all at once, its lines
/// cross together. A store to what another core has read would even hold up all later stores. The addresses
/// depend on the plan alone.
class Crossings {
 public:
  explicit Crossings(const BoundPlan& bound);

  /// Starts to fetch the task's inputs and to claim the place of its result, as far as other cores have them.
  /// The last of a pack does so for all its members.
  void prefetch(std::uint32_t task) const;

 private:
  struct Place {
    std::span<const core::Limb> limbs;
    bool is_written;
  };

  std::vector<std::uint32_t> first_{0};  ///< For each task, and for the end, an index into `places_`.
  std::vector<Place> places_;
};

}  // namespace esidh::engine
