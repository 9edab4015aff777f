#pragma once

#include <span>
#include <vector>

#include "engine/operations/operations.hpp"
#include "strategies/plans/plan.hpp"

namespace esidh::engine {

/// The memory of one plan: a place for each given and each slot, and scratch space for each core. What may
/// depend on a secret lies together, in a share for each core and a common part for the inputs and outputs.
class Workspace {
 public:
  /// Scratch space for one call.
  struct Scratch {
    core::Limb* chosen;   ///< This has room for what the secret picks: a point and a curve.
    core::Limb* program;  ///< This has room for the scratch space of any code, and for any one given.
  };

  /// Every place has room for a batch of this many items.
  Workspace(const strategies::Plan& plan, const Operations& operations, int items);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] int items() const { return items_; }
  /// The place of a task's result or of a given. It is null for no_value.
  [[nodiscard]] core::Limb* place_of(strategies::Value value) const {
    if (value == strategies::no_value) return nullptr;
    return value >= 0 ? results_[value] : givens_[strategies::given_index(value)];
  }
  /// Each member of a pack has its own room for what is chosen.
  [[nodiscard]] Scratch scratch(int core, int member) const {
    core::Limb* const start = shares_[core].limbs.data();
    return {start + scratch_limbs_ + member * chosen_limbs_, start};
  }

  /// The code that makes a task's call in a batch, or the calls of its pack. It is null where its program
  /// does.
  [[nodiscard]] const fp_asm::FormulaCode* code_for(const Operations& operations,
                                                    const strategies::Task& task) const;
  /// The limbs that a task writes for one item.
  [[nodiscard]] static std::size_t result_limbs(const Operations& operations, const strategies::Task& task);

  /// Call before a run. All shares then count as used.
  void begin();
  /// Wipes one core's share, which no task may need any more. The thread that wrote it does that fastest, and
  /// keeps it in its cache for the next run. Threads may call this at once, for different cores.
  void wipe_share(int core);
  /// Wipes the common part, and each share that has not been wiped since begin().
  void wipe();

 private:
  struct Share {
    std::span<core::Limb> limbs;  ///< The scratch space comes first.
    bool is_used = true;
  };

  std::vector<core::Limb> memory_;
  std::span<core::Limb> common_;
  std::vector<Share> shares_;
  std::vector<core::Limb*> givens_;
  std::vector<core::Limb*> results_;
  int items_;
  std::size_t chosen_limbs_;
  std::size_t scratch_limbs_;
};

}  // namespace esidh::engine
