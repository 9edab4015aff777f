#pragma once

#include <span>
#include <vector>

#include "engine/secret_choices.hpp"

namespace esidh::engine {

/// A plan with every task turned into a call on a workspace. Loading and running it allocate nothing.
///
/// Code that has a real secret goes through Run, which cannot forget to wipe.
class BoundPlan {
 public:
  /// `fixed` is for a plan with a fixed basis. Keeps references to it and to the operations. With `is_batch`,
  /// each task works on as many items as the field's batches have, and the plan must have no packs.
  BoundPlan(strategies::Plan plan, const Operations& operations, FixedBases* fixed = nullptr,
            bool is_batch = false);

  [[nodiscard]] const strategies::Plan& plan() const { return plan_; }
  [[nodiscard]] const Operations& operations() const { return operations_; }

  [[nodiscard]] const Workspace& workspace() const { return workspace_; }

  void load(const Inputs& inputs, int item = 0);

  /// It uses the scratch space of `core`, which no other thread may use meanwhile.
  void run_task(std::size_t index, int core) const;
  void run_alone() const;
  /// Runs up to fp_asm::max_width copies of a plan without packs task by task, so that they share the lanes.
  static void run_together(std::span<const BoundPlan* const> copies);

  /// The place of one of the graph's outputs.
  [[nodiscard]] const core::Limb* output(std::size_t index) const {
    return workspace_.place_of(plan_.graph.outputs.at(index));
  }

  /// Zeroes everything here that depends on the secret.
  void wipe();
  /// Does a part of that early; see Workspace.
  void wipe_share(int core) { workspace_.wipe_share(core); }
  /// Each thread that has run tasks calls this afterwards.
  void wipe_stack() const { core::wipe_stack(operations_.field().form().stack_bytes()); }

 private:
  struct BoundTask {
    const core::Program* program;
    const fp_asm::FormulaCode* code;  ///< If it is not null, it runs in the place of the program.
    core::Limb* result;
    core::Program::Arguments inputs;
    std::uint32_t previous;  ///< This is the task before it on its core, which leads to the rest of a pack.
    std::uint8_t runs;       ///< This many tasks run when it is due: 1, or in a pack none or all.
    Choice choice;
    bool converts_result;
  };

  /// Fills in a task's call, on the scratch space for this member of a pack, and makes its secret choice.
  void prepare(core::Program::Call& call, std::size_t index, int core, int member) const;
  void convert_result(const core::Program::Call& call) const;

  strategies::Plan plan_;
  const Operations& operations_;
  Workspace workspace_;
  SecretChoices choices_;
  std::vector<BoundTask> tasks_;
};

}  // namespace esidh::engine
