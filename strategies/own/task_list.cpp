#include "strategies/own/task_list.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"
#include "support/names.hpp"

namespace esidh::strategies {
namespace {

using Kind = TaskName::Kind;
using support::fail_input;
using support::JsonReader;

constexpr std::array<support::Named<Kind>, 7> kind_names{{{Kind::mul, "mul"},
                                                          {Kind::eval, "eval"},
                                                          {Kind::carry, "carry"},
                                                          {Kind::construct, "construct"},
                                                          {Kind::codomain, "codomain"},
                                                          {Kind::cofactor, "cofactor"},
                                                          {Kind::normalise, "normalise"}}};
constexpr std::array<support::Named<Op>, 9> piece_names{{{Op::baby_steps, "baby_steps"},
                                                         {Op::giant_steps, "giant_steps"},
                                                         {Op::giant_powers, "giant_powers"},
                                                         {Op::polynomials, "polynomials"},
                                                         {Op::resultant, "resultant"},
                                                         {Op::merge, "merge"},
                                                         {Op::curve_polynomials, "curve_polynomials"},
                                                         {Op::curve_resultant, "curve_resultant"},
                                                         {Op::curve_merge, "curve_merge"}}};

/// No number in a task comes near it, and sums of a few stay within an int.
constexpr int largest_number = 100'000'000;
constexpr std::string_view task_remedy = "write it like a task of `esidh plan --chain N --json`";

bool has_curve(Kind kind) { return kind == Kind::carry || kind == Kind::construct || kind == Kind::codomain; }
bool has_number(Kind kind) { return kind == Kind::carry || kind == Kind::cofactor; }

TaskName read_name(const JsonReader& task) {
  const auto* const kind = std::ranges::find(kind_names, task.text("op"), &support::Named<Kind>::name);
  if (kind == kind_names.end()) task.fail("op", "must be " + support::listed(kind_names, " or "));
  TaskName name{kind->id};
  if (has_curve(name.kind)) name.curve = task.whole("curve", largest_number);
  if (has_number(name.kind)) name.number = task.whole("number", largest_number);
  if (task.has("piece")) {
    const auto* const piece = std::ranges::find(piece_names, task.text("piece"), &support::Named<Op>::name);
    if (piece == piece_names.end()) task.fail("piece", "must be " + support::listed(piece_names, " or "));
    name.piece = piece->id;
    name.share = task.whole("share", largest_number);
  }
  if (!name.is_in_a_tree()) return name;

  constexpr std::string_view pair = "[curve, multiplications], two whole numbers from 0";
  const std::vector<int> point = task.wholes("point", largest_number, pair);
  task.expect(point.size() == 2, "point", pair);
  return {name.kind,  point[0],  point[1], task.has("prime") ? task.whole("prime", largest_number) : 0,
          name.piece, name.share};
}

/// Appends one list. `stated_cores` is 0 where the file does not say how many there are.
void read_list(TaskList& schedule, const nlohmann::json& tasks, int list, int stated_cores,
               const std::string& what) {
  if (!tasks.is_array()) fail_input("the \"tasks\" of the {} are no list; {}", what, task_remedy);
  const auto first = static_cast<int>(schedule.tasks.size());
  std::vector<double> last_start(max_cores);
  for (int place = 0; place < std::ssize(tasks); ++place) {
    const std::string whose = fmt::format("task {} of the {}", place, what);
    if (!tasks[place].is_object()) fail_input("{} is no object; {}", whose, task_remedy);
    const JsonReader task(tasks[place], whose, task_remedy);
    ListedTask listed{
        .name = read_name(task), .core = task.whole("core", largest_number), .list = list, .place = place};
    if (const int cores = stated_cores > 0 ? stated_cores : max_cores; listed.core >= cores)
      fail_input("{} is on core {}, which is out of range; give a core from 0 to {}", whose, listed.core,
                 cores - 1);
    if (task.has("start")) {
      if (task.number("start") < last_start[listed.core])
        fail_input(
            "{} starts before the task that is listed before it on core {}; sort the list by \"start\", or "
            "leave the starts out",
            whose, listed.core);
      last_start[listed.core] = task.number("start");
    }
    if (task.has("after"))
      listed.after =
          task.wholes("after", static_cast<int>(tasks.size()) - 1, "a list of places in the list of tasks");
    for (int& earlier : listed.after) earlier += first;
    if (listed.name.piece) listed.degree = task.whole("degree", largest_number);
    listed.with_next = task.has("with_next") && task.flag("with_next");
    schedule.cores = std::max(schedule.cores, listed.core + 1);
    schedule.tasks.push_back(std::move(listed));
  }
}

/// A holder is a list of tasks, or an object that has one.
void read_holder(TaskList& schedule, const nlohmann::json& holder, int list, const std::string& what) {
  if (!holder.is_object()) return read_list(schedule, holder, list, 0, what);
  if (!holder.contains("tasks"))
    fail_input(
        "the {} has no \"tasks\"; give a list of numbers, or what `esidh plan --chain N --json` prints",
        what);
  const JsonReader object(holder, what, task_remedy);
  const int cores = object.has("cores") ? object.whole("cores", max_cores) : 0;
  schedule.cores = std::max(schedule.cores, cores);
  if (cores > 1 && object.has("schedule") && object.text("schedule") == "fork-join")
    schedule.had_forks = true;
  if (object.has("order")) schedule.order = object.wholes("order", largest_number, "a list of primes");
  read_list(schedule, holder["tasks"], list, cores, what);
}

/// The operation of the plain formulas that a piece is a part of.
Op whole_of(Op op) {
  if (op < Op::baby_steps) return op;
  return op <= Op::rest_steps ? Op::construct : evaluates(op) ? Op::evaluate : Op::codomain;
}

std::optional<TaskName> name_of_whole(const Task& task, const TaskGraph& graph) {
  const auto parts = static_cast<int>(graph.parts.size());
  switch (whole_of(task.op)) {
    case Op::normalise: return TaskName{Kind::normalise};
    case Op::construct: return TaskName{Kind::construct, task.curve};
    case Op::codomain: return TaskName{Kind::codomain, task.curve};
    case Op::evaluate:
      if (task.origin >= parts) return TaskName{Kind::carry, task.curve, task.origin - parts};
      return TaskName{Kind::eval, task.curve + 1, task.position, graph.parts[task.origin].ell};
    case Op::multiply_first:
    case Op::multiply:
      if (task.curve >= 0)
        return TaskName{Kind::mul, task.curve, task.position, graph.parts[task.origin].ell};
      if (task.position > 0) return TaskName{Kind::cofactor, 0, task.position};
      [[fallthrough]];
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<TaskName> name_of(const Task& task, const TaskGraph& graph) {
  std::optional<TaskName> name = name_of_whole(task, graph);
  if (name && std::ranges::count(piece_names, task.op, &support::Named<Op>::id) > 0) {
    name->piece = task.op;
    name->share = task.scalar;
  }
  return name;
}

std::string describe(const TaskName& name) {
  std::string text(support::name_in(kind_names, name.kind));
  if (name.piece)
    text = fmt::format("{} {} of {}", support::name_in(piece_names, *name.piece), name.share, text);
  if (name.is_in_a_tree()) return fmt::format("{} [{}, {}]", text, name.curve, name.number);
  if (has_number(name.kind)) text += fmt::format(" {}", name.number);
  return has_curve(name.kind) ? fmt::format("{} on curve {}", text, name.curve) : text;
}

std::vector<TaskList> read_task_lists(std::string_view json, const std::string& what) {
  const nlohmann::json file = support::parse_json(json, what);
  if (file.is_object() && file.contains("format") && file["format"] != support::stored_format)
    fail_input("the {} has the format {}, and this version reads format {}; check the file, or upgrade esidh",
               what, file["format"].dump(), support::stored_format);
  std::vector<TaskList> schedules;
  if (file.is_object() && file.contains("plans") && file["plans"].size() > 1) {
    for (const nlohmann::json& plan : file["plans"]) read_holder(schedules.emplace_back(), plan, -1, what);
  } else if (file.is_array() && !file.empty() && (file[0].is_array() || file[0].contains("tasks"))) {
    schedules.push_back({.lists = static_cast<int>(file.size())});
    for (int list = 0; list < std::ssize(file); ++list)
      read_holder(schedules[0], file[list], list, fmt::format("list {} in the {}", list + 1, what));
  } else {
    read_holder(schedules.emplace_back(), file, -1, what);
  }
  std::ranges::stable_sort(schedules, {}, &TaskList::cores);
  if (const auto twin = std::ranges::adjacent_find(schedules, {}, &TaskList::cores); twin != schedules.end())
    fail_input("the {} has several plans for {}; store just one of them", what,
               support::counted(twin->cores, "core"));
  if (file.is_object() && file.contains("leaves")) {
    const int leaves = JsonReader(file, what, task_remedy).whole("leaves", largest_number);
    for (TaskList& schedule : schedules) schedule.leaves = leaves;
  }
  return schedules;
}

nlohmann::ordered_json write_tasks(const Plan& plan, const Timeline& timeline, double per_unit) {
  nlohmann::ordered_json tasks = nlohmann::ordered_json::array();
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
    const Task& task = plan.graph.tasks[index];
    const TaskName name = name_of(task, plan.graph).value();
    nlohmann::ordered_json& out =
        tasks.emplace_back(nlohmann::ordered_json{{"op", support::name_in(kind_names, name.kind)}});
    if (name.is_in_a_tree()) out["point"] = {name.curve, name.number};
    if (name.is_in_a_tree() && plan.graph.parts.size() > 1 && !plan.graph.one_tree) out["prime"] = name.prime;
    if (has_curve(name.kind)) out["curve"] = name.curve;
    if (has_number(name.kind)) out["number"] = name.number;
    if (name.piece)
      out.update({{"piece", support::name_in(piece_names, *name.piece)},
                  {"share", name.share},
                  {"degree", task.degree}});
    out["core"] = plan.ordering.tasks[index].core;
    out["start"] = timeline.start[index];
    if (per_unit != 1) out["start"] = static_cast<double>(timeline.start[index]) / per_unit;
    if (task.pack == Task::Pack::deferred) out["with_next"] = true;
    for (const std::uint32_t earlier : plan.ordering.waits_of(index)) {
      if (plan.has_barriers && std::ranges::count(task.inputs, static_cast<Value>(earlier)) == 0)
        out["after"].push_back(earlier);
    }
  }
  return tasks;
}

}  // namespace esidh::strategies
