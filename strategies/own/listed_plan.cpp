#include "strategies/own/listed_plan.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "strategies/own/pinning.hpp"
#include "strategies/trees/graph_builder.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::strategies {
namespace {

using support::counted;
using support::fail_input;

/// Checks a list against a phase, and turns it into routes and pins.
class ListFitter {
 public:
  ListFitter(const TaskList& list, const std::string& what, const PhaseSpec& spec)
      : list_(list),
        what_(what),
        spec_(spec),
        ascending_(from_the_smallest(spec.parts)),
        firsts_(tree_starts(spec)) {
    if (list.leaves != 0 && list.leaves != steps())
      fail_input("{} is for {}, and the chain has {}; give tasks for this chain", what,
                 counted(list.leaves, "leaf", "leaves"), steps());
    if (list.lists > 1 && list.lists != std::ssize(spec.parts))
      fail_input("{} has {} lists, and the chain has {}; give one for each prime, from the smallest", what,
                 list.lists, counted(spec.parts.size(), "prime"));
    for (std::size_t index = 0; index < list.tasks.size(); ++index) names_.push_back(full_name(index));
  }

  [[nodiscard]] Routes routes() const {
    std::map<Point, std::size_t> makers;
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (names_[index].is_in_a_tree() && !names_[index].piece)
        makers.emplace(point_of(names_[index]), index);
    }
    const auto exists = [&](const Point& point) {
      // A generator rides to the first curve of its part unasked.
      return (point.depth == 0 && point.curve <= firsts_[point.part]) || makers.contains(point);
    };
    int whole = 0;  // The leaves of so many steps are made.
    while (whole < steps() && exists(leaf_of(whole))) ++whole;

    Routes routes;
    for (std::size_t index = 0; index < names_.size(); ++index) {
      const TaskName& name = names_[index];
      if (name.kind == TaskName::Kind::codomain && name.curve < steps())
        routes.codomains.push_back(name.curve);
      if (!name.is_in_a_tree() || name.piece) continue;
      const Point point = point_of(name);
      const bool multiplies = name.kind == TaskName::Kind::mul;
      const Point from{point.part, point.curve - (multiplies ? 0 : 1), point.depth - (multiplies ? 1 : 0)};
      if (from.curve < 0 || from.depth < 0 || point.curve + point.depth >= firsts_[point.part + 1] ||
          point.depth >= firsts_[point.part + 1] - firsts_[point.part])
        fail(index, "is out of range", "give a point of the chain's triangle");
      if (makers.at(point) != index)
        fail(index, fmt::format("makes the point that task {} makes", list_.tasks[makers.at(point)].place),
             "list each point once");
      if (!exists(from)) fail_for_lack(index, from);
      if (!multiplies && !exists(leaf_of(from.curve))) fail_for_lack(index, leaf_of(from.curve));
      routes.moves.push_back({multiplies, point.part, point.curve, point.depth});
    }
    if (whole < steps())
      fail_input("{} is too short: no task makes {}, the kernel of step {}; add the tasks that lead to it",
                 what_, text_of(leaf_of(whole)), whole);
    return routes;
  }

  /// One for each listed task that the graph has.
  [[nodiscard]] std::vector<Pin> pins(const TaskGraph& graph, const CostModel& costs, const Method& method) {
    find_tasks(graph);
    std::vector<Pin> pins;
    std::vector<std::vector<std::size_t>> packs(list_.cores);  // Each core's open pack, as places in `pins`.
    std::vector<std::size_t> order(names_.size());
    std::iota(order.begin(), order.end(), 0);
    // The lists of several primes follow each other as their chains do.
    if (list_.lists > 1)
      std::ranges::stable_sort(order, {}, [&](std::size_t index) { return part_of(names_[index].prime); });
    for (const std::size_t index : order) {
      const ListedTask& listed = list_.tasks[index];
      std::vector<std::size_t>& pack = packs[listed.core];
      if (tasks_[index] != no_value) {
        Pin pin{tasks_[index], listed.core};
        for (const int earlier : listed.after) {
          if (tasks_[earlier] != no_value) pin.after.push_back(tasks_[earlier]);
        }
        if (!pack.empty()) {
          require_packable(index, graph.tasks[pins[pack.back()].task], graph.tasks[pin.task], pack.size() + 1,
                           costs);
          pins[pack.back()].with_next = true;
        }
        pack.push_back(pins.size());
        pins.push_back(std::move(pin));
      }
      if (!listed.with_next || !method.uses(Device::packs) || spec_.start == Start::bare) pack.clear();
    }
    return pins;
  }

  /// Names the first listed task of a circle, and the listed task that it waits for there.
  [[noreturn]] void fail_for_circle(const std::vector<Value>& circle) const {
    std::map<Value, std::size_t> index_of;
    for (std::size_t index = 0; index < tasks_.size(); ++index) index_of.emplace(tasks_[index], index);
    std::vector<std::size_t> listed;
    for (const Value task : circle) {
      if (index_of.contains(task)) listed.push_back(index_of.at(task));
    }
    std::rotate(listed.begin(), std::ranges::min_element(listed), listed.end());
    const ListedTask& awaited = list_.tasks[listed[1 % listed.size()]];
    fail(listed[0],
         fmt::format("can never start, as it and task {}, {}, wait for each other", awaited.place,
                     describe(awaited.name)),
         "on each core, list a task after all that it needs, packs and \"after\" included");
  }

 private:
  struct Point {
    int part;
    int curve;
    int depth;

    auto operator<=>(const Point&) const = default;
  };

  [[nodiscard]] bool has_one_tree() const { return firsts_.size() == 2; }
  [[nodiscard]] int steps() const { return firsts_.back(); }
  [[nodiscard]] int part_of(int prime) const {
    return static_cast<int>(std::ranges::find(spec_.parts, prime, &PrimePower::ell) - spec_.parts.begin());
  }
  [[nodiscard]] Point point_of(const TaskName& name) const {
    return {part_of(name.prime), name.curve, name.number};
  }
  [[nodiscard]] Point leaf_of(int step) const {
    const auto end = std::ranges::upper_bound(firsts_, step);
    return {static_cast<int>(end - firsts_.begin()) - 1, step, *end - 1 - step};
  }
  /// As the list has it.
  [[nodiscard]] std::string text_of(const Point& point) const {
    const std::string text =
        fmt::format("[{}, {}]", point.curve - (list_.lists > 1 ? firsts_[point.part] : 0), point.depth);
    return has_one_tree() ? text : fmt::format("{} of the prime {}", text, spec_.parts[point.part].ell);
  }

  [[noreturn]] void fail(std::size_t index, std::string_view fault, std::string_view remedy) const {
    const ListedTask& task = list_.tasks.at(index);
    fail_input("task {} of {}{}, {}, {}; {}", task.place,
               list_.lists > 1 ? fmt::format("list {} in ", task.list + 1) : "", what_, describe(task.name),
               fault, remedy);
  }
  [[noreturn]] void fail_for_lack(std::size_t index, const Point& point) const {
    fail(index, fmt::format("needs the point {}, which no task makes", text_of(point)), "add that task");
  }

  /// Gives the name its prime, and counts its curve from the start of the whole chain.
  [[nodiscard]] TaskName full_name(std::size_t index) const {
    const ListedTask& task = list_.tasks[index];
    TaskName name = task.name;
    if (list_.lists > 1) {
      if (!name.is_in_a_tree())
        fail(index, "cannot be in the list of one prime", "keep only mul and eval there");
      name.prime = ascending_[task.list].ell;
      name.curve += firsts_[part_of(name.prime)];
    }
    if (!name.is_in_a_tree()) return name;
    if (has_one_tree() && (name.prime == 0 || spec_.start == Start::bare)) name.prime = spec_.parts[0].ell;
    if (part_of(name.prime) + 1 >= std::ssize(firsts_))
      fail(index, "has no \"prime\" of the chain's degree",
           "give it one, or give a list of tasks for each prime");
    return name;
  }

  /// A list from a real chain has tasks that other phases lack, and those pass them over.
  void find_tasks(const TaskGraph& graph) {
    std::map<TaskName, Value> unlisted;
    for (Value task = 0; task < std::ssize(graph.tasks); ++task) {
      if (const auto name = name_of(graph.tasks[task], graph)) unlisted.emplace(*name, task);
    }
    for (std::size_t index = 0; index < names_.size(); ++index) {
      const auto found = unlisted.find(names_[index]);
      if (found == unlisted.end() && spec_.start == Start::given_kernel)
        fail(index, "is no task of this chain", "remove it, or check the degree and the carried points");
      if (found != unlisted.end() && found->second == no_value) fail(index, "is listed twice", "remove one");
      tasks_.push_back(found == unlisted.end() ? no_value : std::exchange(found->second, no_value));
    }
  }

  void require_packable(std::size_t index, const Task& before, const Task& task, std::size_t size,
                        const CostModel& costs) const {
    if (before.op != guest_of(task.op) || before.degree != task.degree)
      fail(index,
           "is in a pack that is not all evaluations of one degree, with at most one other task at its end",
           "remove \"with_next\" from the task before it");
    // Evaluations that fill the lanes by themselves gain nothing from a pack, but can be in one.
    const int largest = task.op == Op::evaluate ? costs.full_pack : costs.largest_pack(task.op, task.degree);
    if (size > static_cast<std::size_t>(largest))
      fail(index, fmt::format("is in a pack of {}, which this back end or these costs do not have", size),
           "choose those of the plan, or add --without packs");
  }

  const TaskList& list_;
  const std::string& what_;
  const PhaseSpec& spec_;
  std::vector<PrimePower> ascending_;
  std::vector<int> firsts_;
  std::vector<TaskName> names_;  ///< These and the next have an entry for each listed task.
  std::vector<Value> tasks_;
};

}  // namespace

Plan plan_as_listed(const TaskList& list, const std::string& what, const PhaseSpec& spec,
                    const CostModel& costs, const Method& method, int cores) {
  ListFitter fitter(list, what, spec);
  TaskGraph graph = build_graph_along(spec, fitter.routes(), method);
  auto [assignment, circle] =
      assign_around(graph, fitter.pins(graph, costs, method), costs, std::max(cores, list.cores));
  if (!circle.empty()) fitter.fail_for_circle(circle);
  assignment.cores = cores;
  for (std::uint8_t& core : assignment.core_of) core = static_cast<std::uint8_t>(core % cores);
  return make_plan(std::move(graph), assignment, {}, costs);
}

}  // namespace esidh::strategies
