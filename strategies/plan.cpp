#include "strategies/plan.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <tuple>
#include <utility>

namespace esidh::strategies {
namespace {

/// Results of one class are about the same size.
enum class Storage { point, public_value, sum, curve, isogeny, count };

Storage storage_of(const Task& task) {
  if (is_public(task)) return Storage::public_value;
  switch (task.op) {
    case Op::ladder_add:
    case Op::base_ladder:
    case Op::comb_add:
    case Op::public_key: return Storage::sum;
    case Op::codomain: return Storage::curve;
    case Op::construct: return Storage::isogeny;
    default: return Storage::point;
  }
}

/// For each step and lane, the last step of that lane that is known to be over when the step starts.
class Clocks {
 public:
  Clocks(std::size_t steps, int lanes) : lanes_(lanes), known_(steps * lanes, no_value) {}

  Value& known(Value step, std::uint32_t lane) {
    return known_[static_cast<std::size_t>(step) * lanes_ + lane];
  }

  /// `step` starts after `earlier`, of lane `lane`, is over.
  void learn(Value step, Value earlier, std::uint32_t lane) {
    for (int each = 0; each < lanes_; ++each)
      known(step, each) = std::max(known(step, each), known(earlier, each));
    known(step, lane) = earlier;
  }

 private:
  int lanes_;
  std::vector<Value> known_;
};

/// Adds a wait for each dependency that the waits before it do not imply.
Clocks add_waits(Plan& plan, std::vector<std::pair<Value, Value>> barriers) {
  Ordering& ordering = plan.ordering;
  const auto count = static_cast<Value>(ordering.steps.size());
  std::sort(barriers.begin(), barriers.end(), [](auto a, auto b) { return a.second < b.second; });
  auto barrier = barriers.begin();
  Clocks clocks(count, ordering.lanes);
  std::vector<Value> last_in_lane(ordering.lanes, no_value);
  std::vector<Value> needed;
  for (Value step = 0; step < count; ++step) {
    Ordering::Step& own = ordering.steps[step];
    if (last_in_lane[own.lane] != no_value) clocks.learn(step, last_in_lane[own.lane], own.lane);
    last_in_lane[own.lane] = step;
    needed.assign(plan.graph.tasks[step].inputs.begin(), plan.graph.tasks[step].inputs.end());
    for (; barrier != barriers.end() && barrier->second == step; ++barrier) needed.push_back(barrier->first);
    std::sort(needed.begin(), needed.end(), std::greater());
    own.first_wait = static_cast<std::uint32_t>(ordering.waits.size());
    for (const Value earlier : needed) {
      if (earlier < 0 || clocks.known(step, ordering.steps[earlier].lane) >= earlier) continue;
      clocks.learn(step, earlier, ordering.steps[earlier].lane);
      ordering.steps[earlier].awaited = true;
      ordering.waits.push_back(earlier);
      ++own.wait_count;
    }
  }
  return clocks;
}

/// Cuts the steps at the joins, and also after any step that a later one of the same stage would wait for.
void cut_into_stages(Ordering& ordering, const std::vector<std::uint32_t>& joins) {
  const auto count = static_cast<std::uint32_t>(ordering.steps.size());
  std::uint32_t first = 0;
  const auto cut_before = [&](std::uint32_t end) {
    if (end <= first) return;
    const auto steps = std::span(ordering.steps).subspan(first, end - first);
    const bool forks =
        std::ranges::any_of(steps, [&](const auto& step) { return step.lane != steps[0].lane; });
    ordering.stages.push_back({std::exchange(first, end), end, forks});
  };
  for (std::uint32_t step = 0; step < count; ++step) {
    if (std::ranges::binary_search(joins, step)) cut_before(step);
    for (const std::uint32_t earlier : ordering.waits_of(step)) cut_before(earlier + 1);
  }
  cut_before(count);
}

/// Packs only where that delays no other lane. Returns what each step reads: the second of a pack reads the
/// first's point too.
std::vector<std::array<Value, 3>> pack_evaluations(Plan& plan, const CostModel& costs) {
  std::vector<Task>& tasks = plan.graph.tasks;
  std::vector<std::array<Value, 3>> reads;
  std::vector<Task*> open(plan.ordering.lanes);
  for (std::size_t step = 0; step < tasks.size(); ++step) {
    Task& task = tasks[step];
    const Ordering::Step& own = plan.ordering.steps[step];
    Task* const before = std::exchange(open[own.lane], nullptr);
    reads.push_back(task.inputs);
    if (task.op != Op::evaluate || !costs.packs(task.degree)) continue;
    if (before != nullptr && before->inputs[1] == task.inputs[1] && own.wait_count == 0) {
      before->pack = Task::Pack::first;
      task.pack = Task::Pack::second;
      reads.back()[2] = before->inputs[0];
    } else if (!own.awaited) {
      open[own.lane] = &task;
    }
  }
  return reads;
}

/// A lane writes only to its own slots, and takes the one freed last, which is the likeliest to be cached.
void assign_slots(Plan& plan, Clocks& clocks, const std::vector<std::array<Value, 3>>& reads) {
  const std::vector<Task>& tasks = plan.graph.tasks;
  const std::vector<Ordering::Step>& steps = plan.ordering.steps;
  const auto count = static_cast<Value>(tasks.size());
  std::vector<std::vector<Value>> readers(count);
  for (Value step = 0; step < count; ++step) {
    for (const Value input : reads[step]) {
      if (input >= 0 && (readers[input].empty() || readers[input].back() != step))
        readers[input].push_back(step);
    }
  }
  constexpr auto classes = static_cast<std::size_t>(Storage::count);
  std::vector<std::deque<Value>> dead(classes * plan.ordering.lanes);
  const auto pool_of = [&](Value step) -> std::deque<Value>& {
    return dead[steps[step].lane * classes + static_cast<std::size_t>(storage_of(tasks[step]))];
  };
  for (Value step = 0; step < count; ++step) {
    const auto is_over = [&](Value reader) { return clocks.known(step, steps[reader].lane) >= reader; };
    std::deque<Value>& pool = pool_of(step);
    const auto free = std::find_if(pool.begin(), pool.end(), [&](Value value) {
      return std::all_of(readers[value].rbegin(), readers[value].rend(), is_over);
    });
    plan.slot_of.push_back(free == pool.end() ? plan.slots++ : plan.slot_of[*free]);
    if (free != pool.end()) pool.erase(free);
    for (const Value input : reads[step]) {
      if (input < 0 || readers[input].back() != step) continue;
      if (std::count(plan.graph.outputs.begin(), plan.graph.outputs.end(), input) > 0) continue;
      std::deque<Value>& home = pool_of(input);
      if (home.empty() || home.front() != input) home.push_front(input);
    }
  }
}

}  // namespace

Plan make_plan(TaskGraph graph, const Assignment& assignment, std::vector<Strategy> strategies,
               const CostModel& costs) {
  Plan plan;
  plan.strategies = std::move(strategies);
  plan.ordering.lanes = assignment.lanes;
  std::vector<Value> step_of(graph.tasks.size());
  std::vector<Task> ordered;
  for (const Value index : assignment.order) {
    step_of[index] = static_cast<Value>(ordered.size());
    Task& task = ordered.emplace_back(graph.tasks[index]);
    for (Value& input : task.inputs) input = input >= 0 ? step_of[input] : input;
    plan.ordering.steps.push_back({.lane = assignment.lane_of[index]});
  }
  for (Value& output : graph.outputs) output = output >= 0 ? step_of[output] : output;
  graph.tasks = std::move(ordered);
  plan.graph = std::move(graph);

  std::vector<std::pair<Value, Value>> barriers = assignment.barriers;
  for (auto& [earlier, later] : barriers)
    std::tie(earlier, later) = std::pair{step_of[earlier], step_of[later]};
  Clocks clocks = add_waits(plan, std::move(barriers));
  if (!assignment.joins.empty()) cut_into_stages(plan.ordering, assignment.joins);
  assign_slots(plan, clocks, pack_evaluations(plan, costs));
  return plan;
}

}  // namespace esidh::strategies
