#include "engine/bound_plan.hpp"

#include <utility>

#include "core/curves/stored_points.hpp"
#include "core/fp_asm/batch_layout.hpp"
#include "engine/givens.hpp"

namespace esidh::engine {

BoundPlan::BoundPlan(strategies::Plan plan, const Operations& operations, FixedBases* fixed, bool is_batch)
    : plan_(std::move(plan)),
      operations_(operations),
      workspace_(plan_, operations, is_batch ? operations.field().batch_items() : 1),
      choices_(plan_.graph, operations, workspace_, fixed) {
  std::vector<std::uint32_t> last_on_core(plan_.ordering.cores);
  for (strategies::Value index = 0; index < std::ssize(plan_.graph.tasks); ++index) {
    const strategies::Task& task = plan_.graph.tasks[index];
    const auto input = [&](int i) { return workspace_.place_of(task.inputs.at(i)); };
    tasks_.push_back(
        {.program = &operations.program(task.op, task.degree),
         .code = workspace_.code_for(operations, task),
         .result = workspace_.place_of(index),
         .inputs = {input(0), input(1), input(2)},
         .previous = std::exchange(last_on_core[plan_.ordering.tasks[index].core], index),
         .runs = task.pack == strategies::Task::Pack::deferred ? std::uint8_t{0} : task.pack_size,
         .choice = record_of(task.op).choice,
         .converts_result = record_of(task.op).converts_result});
  }
  if (fixed != nullptr) load_givens(workspace_, plan_.graph, operations.forms(), *fixed);
}

void BoundPlan::load(const Inputs& inputs, int item) {
  workspace_.begin();
  load_givens(workspace_, plan_.graph, operations_.forms(), inputs, item);
  choices_.load(inputs, item);
}

inline void BoundPlan::prepare(core::Program::Call& call, std::size_t index, int core, int member) const {
  const BoundTask& task = tasks_[index];
  const Workspace::Scratch scratch = workspace_.scratch(core, member);
  call.result = task.result;
  call.arguments = task.inputs;
  call.scratch = scratch.program;
  if (task.choice != Choice::none) choices_.make(task.choice, plan_.graph.tasks[index], call, scratch.chosen);
}

void BoundPlan::convert_result(const core::Program::Call& call) const {
  const core::Field& field = operations_.field();
  for (int index = 0; index < workspace_.items(); ++index) {
    const fp_asm::BatchItem item{index, workspace_.items()};
    const core::Limb* const plain =
        item.read(call.scratch, call.result, field.fp2_limbs(core::point_elements));
    store(call.scratch, core::XPoint<core::Fp2>{{field, plain}, {field, plain + field.fp2_limbs()}});
    item.write(call.result, call.scratch, field.working_limbs(core::point_elements));
  }
}

void BoundPlan::run_task(std::size_t index, int core) const {
  const BoundTask& task = tasks_[index];
  if (task.runs == 0) return;
  std::array<core::Program::Call, fp_asm::max_width> calls;
  prepare(calls[0], index, core, 0);
  for (std::size_t member = 1, other = task.previous; member < task.runs;
       ++member, other = tasks_[other].previous)
    prepare(calls[member], other, core, static_cast<int>(member));
  task.code != nullptr ? task.code->run(calls.data())
                       : task.program->run_together(std::span(calls).first(task.runs));
  if (task.converts_result) convert_result(calls[0]);
}

void BoundPlan::run_alone() const {
  for (std::size_t index = 0; index < tasks_.size(); ++index) run_task(index, 0);
}

void BoundPlan::run_together(std::span<const BoundPlan* const> copies) {
  if (copies.size() == 1) return copies[0]->run_alone();
  std::array<core::Program::Call, fp_asm::max_width> calls{};
  for (std::size_t index = 0; index < copies[0]->tasks_.size(); ++index) {
    const BoundTask& task = copies[0]->tasks_[index];
    for (std::size_t i = 0; i < copies.size(); ++i) copies[i]->prepare(calls.at(i), index, 0, 0);
    task.program->run_together(std::span(calls).first(copies.size()));
    for (std::size_t i = 0; task.converts_result && i < copies.size(); ++i)
      copies[i]->convert_result(calls.at(i));
  }
}

void BoundPlan::wipe() {
  workspace_.wipe();
  choices_.wipe();
}

}  // namespace esidh::engine
