#pragma once

#include <vector>

#include "engine/operations.hpp"
#include "strategies/plan.hpp"

namespace esidh::engine {

/// The memory of one plan: a place for each given and each slot, and scratch space for each core. What may
/// depend on a secret lies together, so that one call wipes it.
class Workspace {
 public:
  /// Scratch space for one call.
  struct Scratch {
    core::Limb* chosen;   ///< This has room for what the secret picks: a point and a curve.
    core::Limb* program;  ///< This has room for any program's scratch_limbs().
  };

  Workspace(const strategies::Plan& plan, const Operations& operations);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// The place of a task's result or of a given. It is null for no_value.
  [[nodiscard]] core::Limb* place_of(strategies::Value value) const {
    if (value == strategies::no_value) return nullptr;
    return value >= 0 ? results_[value] : givens_[strategies::given_index(value)];
  }
  /// Each thread has as many as the plan's largest pack has members.
  [[nodiscard]] Scratch scratch(int thread, int member) const {
    core::Limb* const start = scratch_ + (thread * largest_pack_ + member) * scratch_limbs_;
    return {start, start + chosen_limbs_};
  }

  void wipe();

 private:
  std::vector<core::Limb> memory_;
  core::Limb* secret_memory_ = nullptr;  ///< It reaches to the end of `memory_`.
  std::vector<core::Limb*> givens_;
  std::vector<core::Limb*> results_;
  core::Limb* scratch_ = nullptr;
  std::size_t chosen_limbs_;
  std::size_t scratch_limbs_ = 0;
  int largest_pack_ = 1;
};

}  // namespace esidh::engine
