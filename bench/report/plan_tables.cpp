#include "bench/report/plan_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "bench/report/curves.hpp"
#include "bench/results/job.hpp"
#include "bench/results/set_numbers.hpp"
#include "esidh/options.hpp"
#include "support/text.hpp"

namespace esidh::bench {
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

/// A plan of the first release has its set and its costs only at the top of the file.
std::string own_or_shared(const JsonReader& plan, const JsonReader& file, const std::string& key) {
  return (plan.has(key) ? plan : file).text(key);
}

void add_phase_row(Table& table, std::vector<Cell> labels, const char* phase, const JsonReader& figures) {
  std::vector<Cell>& cells = table.rows.emplace_back(std::move(labels));
  const double time = figures.number("time");
  const double bound = figures.number("lower_bound");
  cells.insert(cells.end(),
               {phase, simulated_cell(time, 3), simulated_cell(figures.number("speedup"), 2),
                simulated_cell(100 * figures.number("utilisation"), 0), simulated_cell(bound, 3),
                simulated_cell(100 * (time / bound - 1), 0), count_of(figures, "ladder_add"),
                count_of(figures, "comb"), count_of(figures, "multiply"), count_of(figures, "evaluate")});
}

/// Says so under each table if the plans are for cores with speeds of their own.
void note_speeds(Section& section, const JsonReader& file) {
  if (!file.has("speeds")) return;
  const nlohmann::json& speeds = file.member("speeds");
  file.expect(speeds.is_array() && std::ranges::all_of(speeds, &nlohmann::json::is_number), "speeds",
              "a list of numbers");
  section.note_on_all(fmt::format(
      "The cores have the speeds {:.3g}, and a team takes the fastest. The bound divides the work by the sum "
      "of its speeds.",
      fmt::join(speeds.get<std::vector<double>>(), ", ")));
}

Section exchange_plans(const JsonReader& file, SeriesChoice& choice) {
  const std::string unit = file.text("unit");
  Curves curves{{"set", "variant", "schedule", "model"}, unit};
  NamedSets sets;
  file.for_each_object("plans", [&](const JsonReader& plan) {
    sets.emplace(own_or_shared(plan, file, "params"), numbers_in(plan));
  });
  const bool with_degrees = shows_degrees(sets);
  if (with_degrees)
    curves.label_headings.insert(curves.label_headings.end(), degree_headings.begin(), degree_headings.end());
  Table details{"plan-phases", "Simulated phases of a key exchange", curves.label_headings};
  details.headings.insert(details.headings.end(), {"cores", "phase", unit, "speed-up", "busy, %", "bound",
                                                   "above, %", "ladder", "comb", "mul", "eval"});
  details.labels = curves.label_headings.size() + 2;
  std::set<std::string> costs;
  file.for_each_object("plans", [&](const JsonReader& plan) {
    const bool automatic = plan.has("automatic") && plan.flag("automatic");
    std::vector<std::string> labels{own_or_shared(plan, file, "params"),
                                    automatic ? "auto" : plan.text("variant"), file.text("schedule"),
                                    file.text("model")};
    if (!choice.admits(labels)) return;
    if (with_degrees)
      labels.insert(labels.end(), {numbers_in(plan).alice_degree, numbers_in(plan).bob_degree});
    costs.insert(own_or_shared(plan, file, "costs"));
    const JsonReader total = plan.object("total");
    Curve& curve = curves.with(labels);
    curve.panel = "speed-up over one core";
    curve.time = simulated_cell(total.number("time") * total.number("speedup"), 2);
    curve.by_cores[cores_in(plan)] = simulated_cell(total.number("speedup"), 2);

    std::vector<Cell> row(labels.begin(), labels.end());
    row[1] = plan.text("variant");
    row.emplace_back(cores_in(plan), 0, Source::none);
    for (const JobPart& phase : description_of(Job::exchange).parts)
      add_phase_row(details, row, phase.heading, plan.object(phase.key));
    add_phase_row(details, row, "total", total);
  });
  Section section{"Simulated plans"};
  if (curves.all.empty()) return section;

  Table summary{"plan", "Simulated speed-up of a key exchange"};
  fill_with(summary, curves);
  const std::string source = fmt::format("Costs: {}.", fmt::join(costs, "; "));
  summary.notes = {unit + ": the time on one core. A speed-up is over the same row on one core.", source};
  details.notes = {
      "Busy: the share of the cores' time spent in operations. Bound: max(critical path, work/cores) of this "
      "plan. Above: the time's excess over it.",
      "Ladder, comb: additions. Mul, eval: multiplications by a step's degree, and isogeny evaluations.",
      source};
  summary.long_form = std::make_shared<Table>(details);
  section.figures = {cores_figure("plan", summary.title, curves, true)};
  section.tables = {std::move(summary), std::move(details)};
  return section;
}

Section chain_plans(const JsonReader& file) {
  const std::string name = support::counted(file.whole<int>("leaves"), "leaf", "leaves");
  Table table{"chain-plan",
              "Simulated schedules for a bare chain of " + name,
              {"cores", "makespan", "bound", "speed-up", "mul", "eval"}};
  table.labels = 1;
  Curves curves{{"chain"}, ""};
  Curve& curve = curves.with({name});
  curve.panel = "speed-up over the serial optimum";
  const double serial = file.number("serial_optimum");
  const auto add_plan = [&](const JsonReader& plan) {
    const double makespan = plan.number("makespan");
    std::array<double, 2> counts{};
    for (const JsonReader& task : plan.objects("tasks")) {
      const std::string op = task.text("op");
      task.expect(op == "mul" || op == "eval", "op", "mul or eval");
      ++counts.at(op == "eval" ? 1 : 0);
    }
    const Cell speedup = curve.by_cores[cores_in(plan)] =
        simulated_cell(makespan == 0 ? 1 : serial / makespan, 2);
    table.rows.push_back({Cell(cores_in(plan), 0, Source::none), simulated_cell(makespan, 0),
                          simulated_cell(plan.number("lower_bound"), 0), speedup,
                          Cell(counts[0], 0, Source::counted), Cell(counts[1], 0, Source::counted)});
  };
  file.has("plans") ? file.for_each_object("plans", add_plan) : add_plan(file);
  file.expect(!table.rows.empty(), "plans", "a list with at least one plan");
  table.notes = {
      fmt::format("Times are in the unit of the costs. A speed-up is over the serial optimum, {:.0f}. Bound: "
                  "max(critical path, work/cores) of this plan.",
                  serial)};
  return {.title = "Simulated plans",
          .tables = {table},
          .figures = {cores_figure("chain-plan", table.title, curves, true)}};
}

}  // namespace

Section plan_section(const JsonReader& file, SeriesChoice& choice) {
  Section section = file.text("kind") == "plan" ? exchange_plans(file, choice) : chain_plans(file);
  note_speeds(section, file);
  return section;
}

}  // namespace esidh::bench
