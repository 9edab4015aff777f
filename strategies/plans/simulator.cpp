#include "strategies/plans/simulator.hpp"

namespace esidh::strategies {

Timeline simulate(const Plan& plan, const CostModel& costs, int threads) {
  const std::vector<Task>& tasks = plan.graph.tasks;
  Timeline timeline;
  timeline.cores = std::min(threads, plan.ordering.cores);
  for (int core = 1; core < timeline.cores; ++core)
    timeline.capacity += full_pace / static_cast<double>(costs.pace_of(core));
  timeline.overhead = costs.phase_overhead + (timeline.cores > 1 ? costs.team_overhead : 0);
  if (timeline.cores > 1)
    timeline.overhead += costs.fork * std::ranges::count(plan.ordering.stages, true, &Ordering::Stage::forks);
  const auto thread_of = [&](std::size_t index) { return plan.ordering.tasks[index].core % timeline.cores; };
  std::vector<Time> free_at(timeline.cores);
  std::vector<Time> path(tasks.size());
  std::vector<std::uint64_t> holders(tasks.size());
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const std::uint32_t thread = thread_of(index);
    const Time cost = costs.of(tasks[index]);
    Time start = free_at[thread];
    Time handoff = 0;
    for (const std::uint32_t earlier : plan.ordering.waits_of(index)) {
      if (thread_of(earlier) == thread) continue;
      start = std::max(start, timeline.end[earlier]);
      handoff = costs.handoff;
    }
    // The other core's counter must cross even if it was raised long ago.
    start += handoff;
    Time end = start + (timeline.cores > 1 ? costs.on_core(static_cast<int>(thread), cost) : cost);
    holders[index] = std::uint64_t{1} << thread;
    for (const Value input : tasks[index].inputs) {
      if (input < 0) continue;
      if ((holders[input] & holders[index]) == 0) end += costs.fetch_of(tasks[input]);
      holders[input] |= holders[index];
      path[index] = std::max(path[index], path[input]);
    }
    path[index] += cost;
    free_at[thread] = end;
    timeline.start.push_back(start);
    timeline.end.push_back(end);
    timeline.makespan = std::max(timeline.makespan, end);
    timeline.work += cost;
    timeline.critical_path = std::max(timeline.critical_path, path[index]);
  }
  return timeline;
}

std::map<std::pair<Op, int>, int> count_operations(const TaskGraph& graph) {
  std::map<std::pair<Op, int>, int> counts;
  for (const Task& task : graph.tasks) ++counts[{task.op, task.degree}];
  return counts;
}

}  // namespace esidh::strategies
