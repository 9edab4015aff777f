#include "strategies/own/pinning.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace esidh::strategies {
namespace {

/// A task, or the members of a pack. It belongs to its first task.
struct Unit {
  std::vector<Value> members;
  int core = -1;                 ///< It is -1 until a task without a pin has been placed.
  std::vector<Value> earlier{};  ///< It waits for these units.
  std::vector<Value> later{};
  std::size_t missing = 0;  ///< So many of the earlier units are not placed yet.
  Time urgency = 0;         ///< Among the units that can start at one time, the most urgent goes first.
  Time end = 0;
};

class Placer {
 public:
  Placer(const TaskGraph& graph, const std::vector<Pin>& pins, const CostModel& costs, int cores)
      : tasks_(graph.tasks),
        costs_(costs),
        unit_of_(tasks_.size()),
        units_(tasks_.size()),
        free_at_(cores),
        all_pinned_(pins.size() == tasks_.size()) {
    for (Value task = 0; task < std::ssize(tasks_); ++task) {
      unit_of_[task] = task;
      units_[task].members = {task};
    }
    form_packs(pins);
    link(pins);
    rank(pins);
  }

  void place_all(Assignment& assignment) {
    std::vector<Value> ready;
    for (Value unit = 0; unit < std::ssize(units_); ++unit) {
      if (unit_of_[unit] == unit && units_[unit].missing == 0) ready.push_back(unit);
    }
    while (!ready.empty()) {
      const auto idlest = static_cast<int>(std::ranges::min_element(free_at_) - free_at_.begin());
      // With no task to fit in, the pins keep their order.
      const auto next = std::ranges::min_element(ready, {}, [&](Value each) {
        return std::pair(all_pinned_ ? 0 : earliest(units_[each], idlest).first, -units_[each].urgency);
      });
      Unit& unit = units_[*next];
      ready.erase(next);
      std::tie(unit.end, unit.core) = earliest(unit, idlest);
      const auto size = static_cast<int>(unit.members.size());
      for (const Value task : unit.members) {
        unit.end += costs_.on_core(unit.core, costs_.in_pack(tasks_[task].op, tasks_[unit.members.back()].op,
                                                             tasks_[task].degree, size));
        assignment.order.push_back(task);
        assignment.core_of[task] = static_cast<std::uint8_t>(unit.core);
        assignment.pack_sizes.push_back(static_cast<std::uint8_t>(size));
      }
      free_at_[unit.core] = unit.end;
      for (const Value later : unit.later) {
        if (--units_[later].missing == 0) ready.push_back(later);
      }
    }
  }

  /// Every unit that is left over waits for another such, so following those waits ends in a circle.
  [[nodiscard]] std::vector<Value> circle() const {
    const auto is_stuck = [&](Value unit) { return units_[unit].missing > 0; };
    std::vector<Value> path;
    std::vector<bool> visited(units_.size());
    Value unit = *std::ranges::find_if(unit_of_, is_stuck);
    for (; !visited[unit]; unit = *std::ranges::find_if(units_[unit].earlier, is_stuck)) {
      visited[unit] = true;
      path.push_back(unit);
    }
    return {std::ranges::find(path, unit), path.end()};
  }

  [[nodiscard]] const Unit& unit_of(Value task) const { return units_[unit_of_[task]]; }

 private:
  void form_packs(const std::vector<Pin>& pins) {
    std::vector<Value> open(free_at_.size(), no_value);
    for (const Pin& pin : pins) {
      if (open[pin.core] != no_value) {
        unit_of_[pin.task] = open[pin.core];
        units_[open[pin.core]].members.push_back(pin.task);
      }
      units_[pin.task].core = pin.core;
      open[pin.core] = pin.with_next ? unit_of_[pin.task] : no_value;
    }
  }

  void link(const std::vector<Pin>& pins) {
    const auto add = [&](Value earlier, Value task) {
      if (earlier < 0) return;
      Unit& unit = units_[unit_of_[task]];
      unit.earlier.push_back(unit_of_[earlier]);
      ++unit.missing;
      units_[unit_of_[earlier]].later.push_back(unit_of_[task]);
    };
    for (Value task = 0; task < std::ssize(tasks_); ++task) {
      for (const Value input : tasks_[task].inputs) add(input, task);
    }
    std::vector<Value> last(free_at_.size(), no_value);
    for (const Pin& pin : pins) {
      for (const Value earlier : pin.after) add(earlier, pin.task);
      if (unit_of_[pin.task] == pin.task) add(std::exchange(last[pin.core], pin.task), pin.task);
    }
  }

  /// A pin is as urgent as the most urgent of those that stand behind it on its core.
  void rank(const std::vector<Pin>& pins) {
    for (auto task = static_cast<Value>(tasks_.size()) - 1; task >= 0 && !all_pinned_; --task) {
      units_[task].urgency += costs_.of(tasks_[task]);
      for (const Value input : tasks_[task].inputs) {
        if (input >= 0) units_[input].urgency = std::max(units_[input].urgency, units_[task].urgency);
      }
    }
    std::vector<Time> behind(free_at_.size());
    for (auto pin = pins.rbegin(); pin != pins.rend(); ++pin) {
      Time& urgency = units_[pin->task].urgency;
      urgency = behind[pin->core] = all_pinned_ ? pin - pins.rbegin() : std::max(behind[pin->core], urgency);
    }
  }

  [[nodiscard]] Time start_on(const Unit& unit, int core) const {
    Time start = free_at_[core];
    for (const Value earlier : unit.earlier)
      start = std::max(start, units_[earlier].end + (units_[earlier].core == core ? 0 : costs_.handoff));
    return start;
  }

  /// The start and the core. A task without a pin stays with its point unless moving pays for the fetch.
  [[nodiscard]] std::pair<Time, int> earliest(const Unit& unit, int idlest) const {
    if (unit.core >= 0) return {start_on(unit, unit.core), unit.core};
    const Value point = tasks_[unit.members[0]].inputs[0];
    const int home = point < 0 ? idlest : unit_of(point).core;
    const Time at_home = start_on(unit, home);
    const Time away = start_on(unit, idlest) + costs_.fetch;
    return away < at_home ? std::pair(away, idlest) : std::pair(at_home, home);
  }

  const std::vector<Task>& tasks_;
  const CostModel& costs_;
  std::vector<Value> unit_of_;
  std::vector<Unit> units_;
  std::vector<Time> free_at_;
  bool all_pinned_;
};

}  // namespace

Placement assign_around(const TaskGraph& graph, const std::vector<Pin>& pins, const CostModel& costs,
                        int cores) {
  Assignment assignment{cores, {}, std::vector<std::uint8_t>(graph.tasks.size()), {}};
  Placer placer(graph, pins, costs, cores);
  placer.place_all(assignment);
  if (assignment.order.size() < graph.tasks.size()) return {{}, placer.circle()};
  for (const Pin& pin : pins) {
    for (const Value earlier : pin.after)
      assignment.barriers.emplace_back(placer.unit_of(earlier).members.back(),
                                       placer.unit_of(pin.task).members.front());
  }
  // A list that leaves some tasks and all packs to us gets those that delay no other core.
  if (pins.size() < graph.tasks.size() && std::ranges::none_of(pins, &Pin::with_next))
    assignment.pack_sizes.clear();
  return {std::move(assignment)};
}

}  // namespace esidh::strategies
