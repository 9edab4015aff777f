#include "strategies/plans/plan.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <iterator>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace esidh::strategies {
namespace {

/// For each task and core, the last task of that core that is known to be over when the task starts.
class Clocks {
 public:
  Clocks(std::size_t entries, int cores) : cores_(cores), known_(entries * cores, no_value) {}

  Value& known(Value index, std::uint32_t core) {
    return known_[static_cast<std::size_t>(index) * cores_ + core];
  }

  /// `index` starts after `earlier`, of core `core`, is over.
  void learn(Value index, Value earlier, std::uint32_t core) {
    for (int each = 0; each < cores_; ++each)
      known(index, each) = std::max(known(index, each), known(earlier, each));
    known(index, core) = earlier;
  }

 private:
  int cores_;
  std::vector<Value> known_;
};

/// Adds a wait for each dependency that the waits before it do not imply.
Clocks add_waits(Plan& plan, std::vector<std::pair<Value, Value>> barriers) {
  Ordering& ordering = plan.ordering;
  const auto count = static_cast<Value>(ordering.tasks.size());
  std::sort(barriers.begin(), barriers.end(), [](auto a, auto b) { return a.second < b.second; });
  auto barrier = barriers.begin();
  Clocks clocks(count, ordering.cores);
  std::vector<Value> last_on_core(ordering.cores, no_value);
  std::vector<Value> needed;
  const auto last_of_pack = [&](Value index) {
    while (plan.graph.tasks[index].pack == Task::Pack::deferred) ++index;
    return index;
  };
  for (Value index = 0; index < count; ++index) {
    Ordering::Entry& own = ordering.tasks[index];
    if (last_on_core[own.core] != no_value) clocks.learn(index, last_on_core[own.core], own.core);
    last_on_core[own.core] = index;
    // A pack starts when all its inputs are there, and its results come with its last member.
    needed.clear();
    for (Value member = index; member <= last_of_pack(index); ++member) {
      for (const Value input : plan.graph.tasks[member].inputs)
        needed.push_back(input < 0 ? input : last_of_pack(input));
    }
    for (; barrier != barriers.end() && barrier->second == index; ++barrier) needed.push_back(barrier->first);
    std::sort(needed.begin(), needed.end(), std::greater());
    own.first_wait = static_cast<std::uint32_t>(ordering.waits.size());
    for (const Value earlier : needed) {
      if (earlier < 0 || clocks.known(index, ordering.tasks[earlier].core) >= earlier) continue;
      clocks.learn(index, earlier, ordering.tasks[earlier].core);
      ordering.tasks[earlier].awaited = true;
      ordering.waits.push_back(earlier);
      ++own.wait_count;
    }
  }
  return clocks;
}

/// Cuts the tasks at the joins, and also after any task that a later one of the same stage would wait for.
void cut_into_stages(Ordering& ordering, const std::vector<std::uint32_t>& joins) {
  const auto count = static_cast<std::uint32_t>(ordering.tasks.size());
  std::uint32_t first = 0;
  const auto cut_before = [&](std::uint32_t end) {
    if (end <= first) return;
    const auto entries = std::span(ordering.tasks).subspan(first, end - first);
    const bool forks =
        std::ranges::any_of(entries, [&](const auto& entry) { return entry.core != entries[0].core; });
    ordering.stages.push_back({std::exchange(first, end), end, forks});
  };
  for (std::uint32_t index = 0; index < count; ++index) {
    if (std::ranges::binary_search(joins, index)) cut_before(index);
    for (const std::uint32_t earlier : ordering.waits_of(index)) cut_before(earlier + 1);
  }
  cut_before(count);
}

void mark_packs(std::vector<Task>& tasks, const std::vector<std::uint8_t>& sizes) {
  for (std::size_t first = 0; first < sizes.size(); first += sizes[first]) {
    if (sizes[first] == 1) continue;
    for (Task& member : std::span(tasks).subspan(first, sizes[first])) {
      member.pack = Task::Pack::deferred;
      member.pack_size = sizes[first];
      member.host = tasks[first + sizes[first] - 1].op;
    }
    tasks[first + sizes[first] - 1].pack = Task::Pack::last;
  }
}

/// Packs evaluations of one isogeny where that delays no other core: no member but the first waits, and none
/// but the last is awaited.
void pack_neighbours(Plan& plan, const CostModel& costs) {
  std::vector<Task>& tasks = plan.graph.tasks;
  std::vector<std::vector<Value>> open(plan.ordering.cores);  // The members that could still get a partner.
  for (Value index = 0; index < std::ssize(tasks); ++index) {
    Task& task = tasks[index];
    const Ordering::Entry& own = plan.ordering.tasks[index];
    std::vector<Value>& members = open[own.core];
    const bool packs = task.op == Op::evaluate && costs.packs(task.degree);
    if (!packs || own.wait_count > 0 || (!members.empty() && tasks[members[0]].inputs[1] != task.inputs[1]))
      members.clear();
    if (!packs) continue;

    const auto size = static_cast<std::uint8_t>(members.size() + 1);
    for (const Value member : members) {
      tasks[member].pack = Task::Pack::deferred;
      tasks[member].pack_size = size;
    }
    task.pack = members.empty() ? Task::Pack::none : Task::Pack::last;
    task.pack_size = size;
    members.push_back(index);
    if (own.awaited || size == costs.full_pack) members.clear();
  }
}

/// A list of values for each task, all in one array.
struct Lists {
  std::vector<Value> values;
  std::vector<std::size_t> starts{0};  ///< There is one for each task, and one for the end.

  std::span<const Value> operator[](Value task) const {
    return {values.data() + starts[task], values.data() + starts[task + 1]};
  }
};

/// The results that each task reads. The last of a pack reads the inputs of the others too.
Lists reads_of(const Plan& plan) {
  Lists reads;
  std::vector<std::vector<Value>> put_off(plan.ordering.cores);
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
    const Task& task = plan.graph.tasks[index];
    std::vector<Value>& inputs = put_off[plan.ordering.tasks[index].core];
    std::ranges::copy_if(task.inputs, std::back_inserter(inputs), [](Value input) { return input >= 0; });
    if (task.pack != Task::Pack::deferred) {
      std::ranges::sort(inputs);
      std::unique_copy(inputs.begin(), inputs.end(), std::back_inserter(reads.values));
      inputs.clear();
    }
    reads.starts.push_back(reads.values.size());
  }
  return reads;
}

/// The tasks that read each result, in ascending order.
Lists readers_of(const Lists& reads) {
  Lists readers{std::vector<Value>(reads.values.size()), std::vector<std::size_t>(reads.starts.size())};
  for (const Value input : reads.values) ++readers.starts[input];
  std::partial_sum(readers.starts.begin(), readers.starts.end(), readers.starts.begin());
  for (auto task = static_cast<Value>(reads.starts.size()) - 2; task >= 0; --task) {
    for (const Value input : reads[task]) readers.values[--readers.starts[input]] = task;
  }
  return readers;
}

/// A core writes only to its own slots, and takes the one freed last, which is the likeliest to be cached.
/// Results that other cores read have slots of their own, so that the rest never leave their core's cache.
void assign_slots(Plan& plan, Clocks& clocks, const CostModel& costs) {
  const Lists reads = reads_of(plan);
  const Lists readers = readers_of(reads);
  const std::vector<Task>& tasks = plan.graph.tasks;
  const std::vector<Ordering::Entry>& entries = plan.ordering.tasks;
  const auto count = static_cast<Value>(tasks.size());
  constexpr auto classes = static_cast<std::size_t>(Storage::count);
  std::vector<std::deque<Value>> dead(2 * classes * plan.ordering.cores);
  const auto pool_of = [&](Value index) -> std::deque<Value>& {
    const std::uint32_t core = entries[index].core;
    const bool crosses =
        std::ranges::any_of(readers[index], [&](Value each) { return entries[each].core != core; });
    return dead[(2 * core + (crosses ? 1 : 0)) * classes +
                static_cast<std::size_t>(costs.storage_of(tasks[index].op))];
  };
  for (Value index = 0; index < count; ++index) {
    const auto is_over = [&](Value reader) { return clocks.known(index, entries[reader].core) >= reader; };
    std::deque<Value>& pool = pool_of(index);
    const auto free = std::find_if(pool.begin(), pool.end(), [&](Value value) {
      return std::all_of(readers[value].rbegin(), readers[value].rend(), is_over);
    });
    plan.slot_of.push_back(free == pool.end() ? plan.slots++ : plan.slot_of[*free]);
    if (free != pool.end()) pool.erase(free);
    for (const Value input : reads[index]) {
      if (readers[input].back() != index) continue;
      if (std::count(plan.graph.outputs.begin(), plan.graph.outputs.end(), input) > 0) continue;
      pool_of(input).push_front(input);
    }
  }
}

}  // namespace

Plan make_plan(TaskGraph graph, const Assignment& assignment, std::vector<Strategy> strategies,
               const CostModel& costs) {
  Plan plan;
  plan.strategies = std::move(strategies);
  plan.ordering.cores = assignment.cores;
  plan.paces = costs.paces;
  plan.has_barriers = !assignment.barriers.empty();
  std::vector<Value> index_of(graph.tasks.size());
  std::vector<Task> ordered;
  for (const Value given : assignment.order) {
    index_of[given] = static_cast<Value>(ordered.size());
    Task& task = ordered.emplace_back(graph.tasks[given]);
    for (Value& input : task.inputs) input = input >= 0 ? index_of[input] : input;
    plan.ordering.tasks.push_back({.core = assignment.core_of[given]});
  }
  for (Value& output : graph.outputs) output = output >= 0 ? index_of[output] : output;
  graph.tasks = std::move(ordered);
  plan.graph = std::move(graph);

  std::vector<std::pair<Value, Value>> barriers = assignment.barriers;
  for (auto& [earlier, later] : barriers)
    std::tie(earlier, later) = std::pair{index_of[earlier], index_of[later]};
  mark_packs(plan.graph.tasks, assignment.pack_sizes);
  Clocks clocks = add_waits(plan, std::move(barriers));
  if (!assignment.joins.empty()) cut_into_stages(plan.ordering, assignment.joins);
  if (assignment.pack_sizes.empty()) pack_neighbours(plan, costs);
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index)
    plan.ordering.tasks[index].deferred = plan.graph.tasks[index].pack == Task::Pack::deferred;
  assign_slots(plan, clocks, costs);
  return plan;
}

}  // namespace esidh::strategies
