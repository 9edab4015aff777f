#include "engine/bound_plan.hpp"

#include <utility>

#include "core/curves/stored_points.hpp"
#include "engine/givens.hpp"

namespace esidh::engine {

BoundPlan::BoundPlan(strategies::Plan plan, const Operations& operations, FixedBases* fixed)
    : plan_(std::move(plan)),
      operations_(operations),
      workspace_(plan_, operations),
      choices_(plan_.graph, operations, workspace_, fixed) {
  std::vector<std::uint32_t> last_on_core(plan_.ordering.cores);
  for (strategies::Value index = 0; index < std::ssize(plan_.graph.tasks); ++index) {
    const strategies::Task& task = plan_.graph.tasks[index];
    const auto input = [&](int i) { return workspace_.place_of(task.inputs.at(i)); };
    tasks_.push_back({.program = &operations.program(task.op, task.degree),
                      .result = workspace_.place_of(index),
                      .inputs = {input(0), input(1), input(2)},
                      .previous = std::exchange(last_on_core[plan_.ordering.tasks[index].core], index),
                      .choice = record_of(task.op).choice,
                      .converts_result = record_of(task.op).converts_result});
  }
  if (fixed != nullptr) load_givens(workspace_, plan_.graph, operations.forms(), *fixed);
}

void BoundPlan::load(const Inputs& inputs) {
  load_givens(workspace_, plan_.graph, operations_.forms(), inputs);
  choices_.load(inputs);
}

core::Program::Call BoundPlan::call_of(std::size_t index, Workspace::Scratch scratch) const {
  const BoundTask& task = tasks_[index];
  core::Program::Call call{task.result, task.inputs, scratch.program};
  if (task.choice != Choice::none) choices_.make(task.choice, plan_.graph.tasks[index], call, scratch.chosen);
  return call;
}

void BoundPlan::finish(std::size_t index) const {
  if (!tasks_[index].converts_result) return;
  const core::Field& field = operations_.field();
  core::Limb* const result = tasks_[index].result;
  store(result, core::XPoint<core::Fp2>{{field, result}, {field, result + field.fp2_limbs()}});
}

void BoundPlan::run_task(std::size_t index, int thread) const {
  const strategies::Task& task = plan_.graph.tasks[index];
  if (task.pack == strategies::Task::Pack::deferred) return;
  std::array<core::Program::Call, fp_asm::max_width> calls;
  std::size_t next = index;
  for (int member = 0; member < task.pack_size; ++member, next = tasks_[next].previous)
    calls[member] = call_of(next, workspace_.scratch(thread, member));
  tasks_[index].program->run_together(std::span(calls).first(task.pack_size));
  finish(index);
}

void BoundPlan::run_alone() const {
  for (std::size_t index = 0; index < tasks_.size(); ++index) run_task(index, 0);
}

void BoundPlan::run_together(std::span<const BoundPlan* const> copies) {
  if (copies.size() == 1) return copies[0]->run_alone();
  std::array<core::Program::Call, fp_asm::max_width> calls{};
  for (std::size_t index = 0; index < copies[0]->tasks_.size(); ++index) {
    for (std::size_t i = 0; i < copies.size(); ++i)
      calls.at(i) = copies[i]->call_of(index, copies[i]->workspace_.scratch(0, 0));
    copies[0]->tasks_[index].program->run_together(std::span(calls).first(copies.size()));
    for (const BoundPlan* copy : copies) copy->finish(index);
  }
}

void BoundPlan::wipe() {
  workspace_.wipe();
  choices_.wipe();
}

}  // namespace esidh::engine
