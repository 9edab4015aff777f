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
  void run_task(std::size_t index, int core) const {
    const BoundTask& task = tasks_[index];
    task.is_plain&& task.core == core ? task.code->run(&calls_[task.first_call]) : run_prepared(task, core);
  }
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
  /// What runs when a task is due: its own call, or in a pack none or those of all members.
  struct BoundTask {
    const core::Program* program;
    const fp_asm::FormulaCode* code;  ///< If it is not null, it runs in the place of the program.
    std::uint32_t first_call;
    std::uint8_t runs;
    std::uint8_t core;  ///< The calls have the scratch space of this one.
    bool is_plain;      ///< The code can take the calls as they are.
    bool converts_result;
  };

  /// Gives one of the calls the scratch space for this member of a pack, and makes its secret choice.
  void prepare(core::Program::Call& call, std::size_t number, int core, int member) const;
  void run_prepared(const BoundTask& task, int core) const;
  void convert_result(const core::Program::Call& call) const;

  strategies::Plan plan_;
  const Operations& operations_;
  Workspace workspace_;
  SecretChoices choices_;
  std::vector<BoundTask> tasks_;
  std::vector<std::uint32_t> due_;          ///< These are the tasks that run anything.
  std::vector<core::Program::Call> calls_;  ///< The members of a pack lie together, with the last one first.
  std::vector<std::uint32_t> task_of_call_;
};

}  // namespace esidh::engine
