#include "render/report/plan_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <span>

#include "bench/results/departures.hpp"
#include "bench/results/job.hpp"
#include "bench/results/set_numbers.hpp"
#include "esidh/options.hpp"
#include "render/report/curves.hpp"
#include "render/report/figures.hpp"
#include "render/runs/cells.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

using support::JsonReader;

Cell simulated_cell(double value, int decimals) { return {value, decimals, Source::simulated}; }

/// The operations whose names start like this.
Cell count_of(const JsonReader& figures, std::string_view prefix) {
  const JsonReader operations = figures.object("operations");
  double sum = 0;
  for (const std::string& name : operations.keys())
    sum += name.starts_with(prefix) ? operations.whole<int>(name) : 0;
  return {sum, 0, Source::counted};
}

int cores_in(const JsonReader& plan) {
  const int cores = plan.whole<int>("cores", Options::max_cores);
  plan.expect(cores > 0, "cores", "at least 1");
  return cores;
}

/// A plan of the first release has its set, its options and its costs only at the top of the file.
std::string own_or_shared(const JsonReader& plan, const JsonReader& file, const std::string& key) {
  return (plan.has(key) ? plan : file).text(key);
}

constexpr std::array<const char*, 4> task_headings{"ladder", "comb", "mul", "eval"};
constexpr std::array<const char*, 4> field_headings{"M", "S", "a", "I"};

/// The unit M is also the heading of a count.
std::string time_heading(const JsonReader& file) {
  const std::string unit = file.text("unit");
  return unit == field_headings[0] ? "time in " + unit : unit;
}

void add_task_counts(std::vector<Cell>& cells, const JsonReader& figures) {
  for (const char* prefix : {"ladder_add", "comb", "multiply", "evaluate"})
    cells.push_back(count_of(figures, prefix));
}

void add_field_counts(std::vector<Cell>& cells, const JsonReader& figures) {
  for (const char* key : {"mul", "sqr", "add", "invert"})
    cells.emplace_back(figures.object("fp2").number(key), 0, Source::counted);
}

void append(std::vector<std::string>& headings, std::span<const char* const> more) {
  headings.insert(headings.end(), more.begin(), more.end());
}

/// The schedule, with whatever the user replaced. A bare chain's plan of the first release names none.
std::string method_in(const JsonReader& plan, const JsonReader& file) {
  return bench::departures_in(file).after(
      plan.has("schedule") || file.has("schedule") ? own_or_shared(plan, file, "schedule") : "");
}

void add_phase_row(Table& table, std::vector<Cell> labels, const char* phase, const JsonReader& figures) {
  std::vector<Cell>& cells = table.rows.emplace_back(std::move(labels));
  const double time = figures.number("time");
  const double bound = figures.number("lower_bound");
  cells.insert(cells.end(), {phase, simulated_cell(time, 3), simulated_cell(figures.number("speedup"), 2),
                             simulated_cell(100 * figures.number("utilisation"), 0), simulated_cell(bound, 3),
                             simulated_cell(100 * (time / bound - 1), 0)});
  add_task_counts(cells, figures);
}

/// Says so under each table if the plans are for cores with speeds of their own.
void note_speeds(Section& section, const JsonReader& file) {
  if (!file.has("speeds")) return;
  const nlohmann::json& speeds = file.member("speeds");
  file.expect(speeds.is_array() && std::ranges::all_of(speeds, &nlohmann::json::is_number), "speeds",
              "a list of numbers");
  for (Table& table : section.tables)
    table.remarks.emplace_back("The bound divides the work by the sum of the team's speeds.");
  section.set_caveat(fmt::format("The cores have the speeds {:.3g}, and a team takes the fastest.",
                                 fmt::join(speeds.get<std::vector<double>>(), ", ")));
}

Section exchange_plans(const JsonReader& file, SeriesChoice& choice) {
  const std::string unit = time_heading(file);
  Curves curves{{"set", "variant", "schedule", "model"}, unit};
  bench::NamedSets sets;
  file.for_each_object("plans", [&](const JsonReader& plan) {
    sets.emplace(own_or_shared(plan, file, "params"), bench::numbers_in(plan));
  });
  const bool with_degrees = shows_degrees(sets);
  if (with_degrees) append(curves.label_headings, bench::degree_headings);
  Table details{"plan-phases", "Simulated phases of a key exchange", curves.label_headings};
  details.headings.insert(details.headings.end(),
                          {"cores", "phase", unit, "speed-up", "busy, %", "bound", "above, %"});
  append(details.headings, task_headings);
  details.labels = curves.label_headings.size() + 2;
  Table with_field = details;
  append(with_field.headings, field_headings);
  Table counts{"plan-counts", "Operations of a key exchange", curves.label_headings};
  counts.headings.emplace_back("cores");
  counts.labels = counts.headings.size();
  append(counts.headings, field_headings);
  append(counts.headings, task_headings);
  counts.headings.push_back("work in " + file.text("unit"));
  std::set<std::string> costs;
  file.for_each_object("plans", [&](const JsonReader& plan) {
    const bool automatic = plan.has("automatic") && plan.flag("automatic");
    std::vector<std::string> labels{own_or_shared(plan, file, "params"),
                                    automatic ? "auto" : plan.text("variant"), method_in(plan, file),
                                    own_or_shared(plan, file, "model")};
    if (!choice.admits(labels)) return;
    if (with_degrees)
      labels.insert(labels.end(), {expression(bench::numbers_in(plan).alice_degree),
                                   expression(bench::numbers_in(plan).bob_degree)});
    costs.insert(own_or_shared(plan, file, "costs"));
    const JsonReader total = plan.object("total");
    Curve& curve = curves.with(labels);
    curve.panel = "speed-up over one core";
    curve.time = simulated_cell(total.number("time") * total.number("speedup"), 2);
    curve.by_cores[cores_in(plan)] = simulated_cell(total.number("speedup"), 2);

    std::vector<Cell> row(labels.begin(), labels.end());
    row[1] = plan.text("variant");
    row.emplace_back(cores_in(plan), 0, Source::none);
    const auto add_phase = [&](const char* heading, const JsonReader& figures) {
      add_phase_row(details, row, heading, figures);
      add_field_counts(with_field.rows.emplace_back(details.rows.back()), figures);
    };
    for (const bench::JobPart& phase : description_of(bench::Job::exchange).parts)
      add_phase(phase.heading, plan.object(phase.key));
    add_phase("total", total);
    add_field_counts(row, total);
    add_task_counts(row, total);
    row.push_back(simulated_cell(total.number("work"), 2));
    counts.rows.push_back(std::move(row));
  });
  Section section{"Simulated plans"};
  if (curves.all.empty()) return section;

  Table summary = table_of(curves, "plan", "Simulated speed-up of a key exchange");
  const std::string source = fmt::format("Costs: {}.", fmt::join(costs, "; "));
  summary.notes = {unit + ": the time on one core. A speed-up is over the same row on one core.", source};
  const std::string tasks =
      "Ladder, comb: additions. Mul, eval: multiplications by a step's degree, and isogeny evaluations.";
  details.notes = {"Bound: max(critical path, work/cores). Above: the excess over it."};
  details.remarks = {"Busy: the share of the cores' time spent in operations.", tasks, source};
  counts.notes = {
      "M, S, a, I: multiplications, squarings, additions or subtractions, and inversions in Fp2."};
  counts.remarks = {"Work: the sum of the tasks' costs.", tasks, source};
  summary.long_form = std::make_shared<Table>(std::move(with_field));
  section.figures = {cores_figure("plan", summary.title, curves, true, choice)};
  section.tables = {std::move(summary), std::move(details), std::move(counts)};
  return section;
}

DrawnTree tree_in(const JsonReader& plan, const std::string& title) {
  DrawnTree tree{title, cores_in(plan)};
  const bool is_bare = !plan.has("operations");
  for (const JsonReader& task : plan.objects("tasks")) {
    const std::string op = task.text("op");
    const bool is_edge = op == "mul" || op == "eval";
    task.expect(is_edge || !is_bare, "op", "mul or eval");
    if (!is_edge || task.has("piece")) continue;
    constexpr std::string_view pair = "a curve and a number of multiplications";
    const std::vector<int> point = task.wholes("point", TreeEdge::limit, pair);
    task.expect(point.size() == 2, "point", pair);
    tree.edges.push_back({op == "mul", task.has("prime") ? task.whole<int>("prime") : 0, point[0], point[1],
                          task.whole("core", Options::max_cores - 1)});
  }
  return tree;
}

/// Gives the cells after the labels, of which the third is the speed-up.
std::vector<Cell> bare_chain_cells(const JsonReader& plan, const JsonReader& file, const DrawnTree& tree) {
  const double makespan = plan.number("makespan");
  const auto count = [&](bool multiplies) {
    return Cell(static_cast<double>(std::ranges::count(tree.edges, multiplies, &TreeEdge::multiplies)), 0,
                Source::counted);
  };
  return {simulated_cell(makespan, 0),
          simulated_cell(plan.number("lower_bound"), 0),
          simulated_cell(makespan == 0 ? 1 : file.number("serial_optimum") / makespan, 2),
          count(true),
          count(false),
          plan.has("bound_for_any_tree") ? simulated_cell(plan.number("bound_for_any_tree"), 0) : Cell()};
}

std::vector<Cell> real_chain_cells(const JsonReader& plan) {
  std::vector cells{simulated_cell(plan.number("time"), 3), simulated_cell(plan.number("lower_bound"), 3),
                    simulated_cell(plan.number("speedup"), 2), count_of(plan, "multiply"),
                    count_of(plan, "evaluate")};
  add_field_counts(cells, plan);
  return cells;
}

Table empty_chain_table(const JsonReader& file) {
  const std::string bound = "Bound: max(critical path, work/cores) of this plan.";
  Table table{"chain-plan", "", {"schedule", "cores", "makespan", "bound", "speed-up", "mul", "eval"}};
  table.labels = 2;
  if (file.has("prime")) {
    table.title =
        fmt::format("Simulated schedules for one isogeny of {} for p = {}, carrying {}",
                    degree_text(file.text("degree"), bench::read_shape(file)), expression(file.text("prime")),
                    support::counted(file.whole<int>("points"), "point"));
    table.headings[2] = time_heading(file);
    append(table.headings, field_headings);
    table.notes = {fmt::format("A speed-up is over our own plan for one core. {} M, S, a, I: operations in "
                               "Fp2, in the {} model.",
                               bound, file.text("model")),
                   fmt::format("Costs: {}.", file.text("costs"))};
    return table;
  }
  table.title = "Simulated schedules for a bare chain of " +
                support::counted(file.whole<int>("leaves"), "leaf", "leaves");
  table.headings.emplace_back("any tree");
  table.notes = {
      fmt::format("Times are in the unit of the costs. A speed-up is over the serial optimum, {:.0f}. {} Any "
                  "tree: no schedule of any tree is shorter.",
                  file.number("serial_optimum"), bound)};
  return table;
}

Section chain_plans(const JsonReader& file, SeriesChoice& choice) {
  const bool is_real = file.has("prime");
  const std::string name = is_real ? degree_text(file.text("degree"), bench::read_shape(file))
                                   : support::counted(file.whole<int>("leaves"), "leaf", "leaves");
  Table table = empty_chain_table(file);
  Curves curves{{"schedule"}, ""};
  std::vector<DrawnTree> trees;
  const auto add_plan = [&](const JsonReader& plan) {
    const std::string method = method_in(plan, file);
    const int cores = cores_in(plan);
    if (!is_real || plan.has("tasks"))
      trees.push_back(tree_in(plan, fmt::format("{}{}{} on {}", name, method.empty() ? "" : ", ",
                                                choice.renamed(method), support::counted(cores, "core"))));
    std::vector<Cell> cells = is_real ? real_chain_cells(plan) : bare_chain_cells(plan, file, trees.back());
    Curve& curve = curves.with({method});
    curve.panel = is_real ? "speed-up over our plan for one core" : "speed-up over the serial optimum";
    curve.by_cores[cores] = cells[2];
    cells.insert(cells.begin(), {method, Cell(cores, 0, Source::none)});
    table.rows.push_back(std::move(cells));
  };
  file.has("plans") ? file.for_each_object("plans", add_plan) : add_plan(file);
  file.expect(!table.rows.empty(), "plans", "a list with at least one plan");
  Section section{.title = "Simulated plans",
                  .tables = {table},
                  .figures = {cores_figure("chain-plan", table.title, curves, true, choice)}};
  section.add(strategy_figure(std::move(trees)));
  return section;
}

}  // namespace

Section plan_section(const JsonReader& file, SeriesChoice& choice) {
  Section section = file.text("kind") == "plan" ? exchange_plans(file, choice) : chain_plans(file, choice);
  note_speeds(section, file);
  return section;
}

}  // namespace esidh::render
