#pragma once

#include <compare>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "strategies/plans/simulator.hpp"

// Whole schedules as JSON, which `esidh plan` writes and reads. docs/files.md has the format.

namespace esidh::strategies {

/// What tells a task from the others of its chain.
struct TaskName {
  enum class Kind : std::uint8_t { mul, eval, carry, construct, codomain, cofactor, normalise };

  Kind kind = Kind::mul;
  /// That of the point that a `mul` or an `eval` makes. For the next three kinds, the domain of the step.
  int curve = 0;
  /// The multiplications since the generator, or which point is carried.
  int number = 0;
  int prime = 0;  ///< That of the tree of a `mul` or an `eval`. A list may leave it 0.

  /// A large isogeny has further tasks that lead up to its `construct`, `codomain`, `eval` or `carry`. Each
  /// has that name, with its own operation here, and its share.
  std::optional<Op> piece{};
  int share = 0;

  [[nodiscard]] bool is_in_a_tree() const { return kind == Kind::mul || kind == Kind::eval; }
  auto operator<=>(const TaskName&) const = default;
};

/// Ladders, combs and the ends of a protocol's phases have none.
std::optional<TaskName> name_of(const Task& task, const TaskGraph& graph);
/// Such as "eval [3, 5]".
std::string describe(const TaskName& name);

struct ListedTask {
  TaskName name;
  int core = 0;
  std::vector<int> after{};  ///< It waits for the tasks at these places, though it reads nothing of them.
  bool with_next = false;    ///< It is in one pack with the next task of its core.
  /// Where a schedule has one list for each prime, the place of this task's list. Otherwise -1.
  int list = -1;
  int place = 0;   ///< Its place in that list.
  int degree = 0;  ///< Only a piece states it.
};

/// Each core runs its tasks in the order of the list.
struct TaskList {
  int cores = 1;
  int lists = 1;
  int leaves = 0;            ///< It is 0 unless the file says what chain the list is for.
  bool had_forks = false;    ///< It comes from a fork-join plan, whose parallel regions no list holds.
  std::vector<int> order{};  ///< These are the primes as the chain walks them, if the file says so.
  std::vector<ListedTask> tasks{};
};

/// The schedules of a file, by their cores in ascending order. `what` names it, without an article. Throws
/// Error.
std::vector<TaskList> read_task_lists(std::string_view json, const std::string& what);

/// Every task of a chain's plan. A time is divided by `per_unit` unless that is 1.
nlohmann::ordered_json write_tasks(const Plan& plan, const Timeline& timeline, double per_unit = 1);

}  // namespace esidh::strategies
