#include "engine/bound_plan.hpp"

#include <algorithm>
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
  const auto& tasks = plan_.graph.tasks;
  const auto chooses = [&](std::uint32_t task) { return record_of(tasks[task].op).choice != Choice::none; };
  std::vector<std::vector<std::uint32_t>> waiting(plan_.ordering.cores);  // Each core has a pack so far.
  for (strategies::Value index = 0; index < std::ssize(tasks); ++index) {
    const strategies::Task& task = tasks[index];
    const auto core = static_cast<std::uint8_t>(plan_.ordering.tasks[index].core);
    std::vector<std::uint32_t>& members = waiting[core];
    members.insert(members.begin(), index);
    BoundTask& bound = tasks_.emplace_back();
    if (task.pack == strategies::Task::Pack::deferred) continue;
    const core::Program& program = operations.program(task.op, task.degree);
    const fp_asm::FormulaCode* code = workspace_.code_for(operations, task);
    if (code == nullptr && !is_batch && task.pack_size <= program.most_together())
      code = program.code(task.pack_size).get();
    const bool converts = record_of(task.op).converts_result;
    bound = {.program = &program,
             .code = code,
             .first_call = static_cast<std::uint32_t>(calls_.size()),
             .runs = task.pack_size,
             .core = core,
             .is_plain = code != nullptr && !converts && std::ranges::none_of(members, chooses),
             .converts_result = converts};
    due_.push_back(index);
    for (const std::uint32_t member : std::exchange(members, {})) {
      const auto input = [&](int i) { return workspace_.place_of(tasks[member].inputs.at(i)); };
      calls_.push_back({workspace_.place_of(static_cast<strategies::Value>(member)),
                        {input(0), input(1), input(2)},
                        workspace_.scratch(core, 0).program});
      task_of_call_.push_back(member);
    }
  }
  if (fixed != nullptr) load_givens(workspace_, plan_.graph, operations.forms(), *fixed);
}

void BoundPlan::load(const Inputs& inputs, int item) {
  workspace_.begin();
  load_givens(workspace_, plan_.graph, operations_.forms(), inputs, item);
  choices_.load(inputs, item);
}

inline void BoundPlan::prepare(core::Program::Call& call, std::size_t number, int core, int member) const {
  const strategies::Task& task = plan_.graph.tasks[task_of_call_[number]];
  const Workspace::Scratch scratch = workspace_.scratch(core, member);
  call = calls_[number];
  call.scratch = scratch.program;
  choices_.make(record_of(task.op).choice, task, call, scratch.chosen);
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

void BoundPlan::run_prepared(const BoundTask& task, int core) const {
  if (task.runs == 0) return;
  std::array<core::Program::Call, fp_asm::max_width> calls;
  for (int member = 0; member < task.runs; ++member)
    prepare(calls[member], task.first_call + member, core, member);
  task.code != nullptr ? task.code->run(calls.data())
                       : task.program->run_together(std::span(calls).first(task.runs));
  if (task.converts_result) convert_result(calls[0]);
}

void BoundPlan::run_alone() const {
  for (const std::uint32_t index : due_) run_task(index, 0);
}

void BoundPlan::run_together(std::span<const BoundPlan* const> copies) {
  if (copies.size() == 1) return copies[0]->run_alone();
  std::array<core::Program::Call, fp_asm::max_width> calls{};
  for (std::size_t index = 0; index < copies[0]->tasks_.size(); ++index) {
    const BoundTask& task = copies[0]->tasks_[index];
    for (std::size_t i = 0; i < copies.size(); ++i) copies[i]->prepare(calls.at(i), task.first_call, 0, 0);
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
