#include "strategies/plans/verifier.hpp"

#include <algorithm>
#include <utility>

namespace esidh::strategies {
namespace {

/// Which tasks are sure to be over before which, from nothing but the cores and the waits.
class HappensBefore {
 public:
  explicit HappensBefore(const Ordering& ordering) : ordering_(ordering), width_(ordering.cores) {
    std::vector<std::uint32_t> done_by_core(width_ * width_);  // What each core knows now.
    for (std::size_t index = 0; index < ordering.tasks.size(); ++index) {
      const std::size_t core = ordering.tasks[index].core;
      std::uint32_t* const own = &done_by_core[core * width_];
      for (const std::uint32_t earlier : ordering.waits_of(index)) {
        for (std::size_t i = 0; i < width_; ++i)
          own[i] = std::max(own[i], done_at_end_[earlier * width_ + i]);
      }
      own[core] = static_cast<std::uint32_t>(index) + 1;
      done_at_end_.insert(done_at_end_.end(), own, own + width_);
    }
  }

  bool operator()(std::size_t earlier, std::size_t later) const {
    return earlier < later && done_at_end_[later * width_ + ordering_.tasks[earlier].core] > earlier;
  }

 private:
  const Ordering& ordering_;
  std::size_t width_;
  std::vector<std::uint32_t> done_at_end_;
};

/// A fork-join plan runs without its waits, so each must cross the end of a stage.
std::optional<std::string> find_stage_fault(const Ordering& ordering) {
  if (ordering.stages.empty()) return std::nullopt;
  std::uint32_t index = 0;
  for (const Ordering::Stage& stage : ordering.stages) {
    if (stage.first != index || stage.end > ordering.tasks.size()) return fault_of(index, "is in no stage");
    for (; index < stage.end; ++index) {
      for (const std::uint32_t earlier : ordering.waits_of(index)) {
        if (earlier >= stage.first) return fault_of(index, "would wait within its stage");
      }
    }
  }
  if (index < ordering.tasks.size()) return fault_of(index, "is in no stage");
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_race(const Plan& plan) {
  const std::vector<Task>& tasks = plan.graph.tasks;
  const Ordering& ordering = plan.ordering;
  if (ordering.tasks.size() != tasks.size() || plan.slot_of.size() != tasks.size())
    return "the plan is incomplete";
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    if (static_cast<int>(ordering.tasks[index].core) >= ordering.cores) return fault_of(index, "has no core");
    if (plan.slot_of[index] >= plan.slots) return fault_of(index, "has no slot");
    for (const std::uint32_t earlier : ordering.waits_of(index)) {
      if (earlier >= index || !ordering.tasks[earlier].awaited) return fault_of(index, "would wait for ever");
    }
  }

  const HappensBefore happens_before(ordering);
  std::vector<std::vector<std::size_t>> users(plan.slots);  // The writer of what it holds, then its readers.
  std::vector<std::vector<const Task*>> put_off(ordering.cores);
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const Task& task = tasks[index];
    std::vector<const Task*>& pack = put_off[ordering.tasks[index].core];
    if (pack.empty() ? task.pack == Task::Pack::last
                     : task.pack == Task::Pack::none || pack.front()->host != task.host ||
                           pack.front()->degree != task.degree)
      return fault_of(index, "is in a broken pack");
    if (task.pack != Task::Pack::none &&
        task.op != (task.pack == Task::Pack::last ? task.host : guest_of(task.host)))
      return fault_of(index, "is in a broken pack");
    if ((!pack.empty() && task.pack_size != pack.front()->pack_size) ||
        (task.pack != Task::Pack::deferred && task.pack_size != pack.size() + 1))
      return fault_of(index, "has the wrong size of pack");
    if ((task.pack == Task::Pack::deferred) != ordering.tasks[index].deferred)
      return fault_of(index, "is put off in only one of the graph and the ordering");
    if (task.pack == Task::Pack::deferred && ordering.tasks[index].awaited)
      return fault_of(index, "is awaited, but put off");
    std::vector<Value> reads(task.inputs.begin(), task.inputs.end());
    for (const Task* member : pack) {
      if (std::ranges::count(task.inputs, member - tasks.data()) > 0)
        return fault_of(index, "reads a result of its own pack");
    }
    if (task.pack == Task::Pack::deferred) pack.push_back(&task);
    if (task.pack == Task::Pack::last) {
      for (const Task* member : std::exchange(pack, {}))
        reads.insert(reads.end(), member->inputs.begin(), member->inputs.end());
    }
    for (const Value input : reads) {
      if (input < 0) continue;
      if (!happens_before(input, index)) return fault_of(index, "can start before its input is ready");
      std::vector<std::size_t>& of_input = users[plan.slot_of[input]];
      if (of_input.front() != static_cast<std::size_t>(input))
        return fault_of(index, "reads a slot that was reused");
      of_input.push_back(index);
    }
    std::vector<std::size_t>& of_result = users[plan.slot_of[index]];
    for (const std::size_t user : of_result) {
      if (!happens_before(user, index)) return fault_of(index, "overwrites a value that may be in use");
    }
    of_result = {index};
  }
  if (!std::ranges::all_of(put_off, [](const auto& pack) { return pack.empty(); }))
    return "a task is put off for ever";
  for (const Value output : plan.graph.outputs) {
    if (output >= 0 && users[plan.slot_of[output]].front() != static_cast<std::size_t>(output))
      return fault_of(output, "is an output, but overwritten");
  }
  return find_stage_fault(ordering);
}

std::optional<std::string> find_timing_fault(const Plan& plan, const Timeline& timeline,
                                             const CostModel& costs) {
  std::vector<Time> core_free(plan.ordering.cores);
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
    const Task& task = plan.graph.tasks[index];
    const std::uint32_t core = plan.ordering.tasks[index].core;
    if (timeline.start[index] < core_free[core])
      return fault_of(index, "overlaps the task before it on its core");
    const auto is_foreign = [&](std::uint32_t earlier) { return plan.ordering.tasks[earlier].core != core; };
    if (std::ranges::any_of(plan.ordering.waits_of(index), is_foreign) &&
        timeline.start[index] < core_free[core] + costs.handoff)
      return fault_of(index, "starts before its input is known to be there");
    if (timeline.end[index] < timeline.start[index] + costs.of(task)) return fault_of(index, "is too short");
    if (timeline.end[index] > timeline.makespan) return fault_of(index, "ends after the makespan");
    for (const Value input : task.inputs) {
      if (input < 0) continue;
      const Time delay = plan.ordering.tasks[input].core == core ? 0 : costs.handoff;
      if (timeline.start[index] < timeline.end[input] + delay)
        return fault_of(index, "starts before its input arrives");
    }
    core_free[core] = timeline.end[index];
  }
  return std::nullopt;
}

}  // namespace esidh::strategies
