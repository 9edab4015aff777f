#include "cli/plan_table.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/table.hpp"

namespace esidh::cli {
namespace {

/// The operations whose names start like this.
int count_of(const bench::Figures& figures, std::string_view prefix) {
  int sum = 0;
  for (const auto& [name, count] : figures.operations) sum += name.starts_with(prefix) ? count : 0;
  return sum;
}

std::string percent(double fraction) { return fmt::format("{:.0f}%", 100 * fraction); }

}  // namespace

std::string render_plan_table(const bench::PlanReport& report) {
  std::vector<Column> columns{{"cores", Align::right}, {"variant"}, {"phase"}};
  for (const char* heading :
       {"time", "speed-up", "busy", "bound", "above", "ladder", "comb", "mul", "eval"}) {
    columns.push_back({heading, Align::right});
  }
  for (const bench::PlanReport::Entry& entry : report.entries) {
    for (std::size_t row = 0; row < entry.figures.size(); ++row) {
      const bench::Figures& figures = entry.figures[row];
      const double time = report.in_unit(figures.time);
      const double bound = report.in_unit(figures.lower_bound);
      add_row(columns,
              {std::to_string(entry.forecast.cores), std::string(to_string(entry.forecast.variant)),
               std::string(row < bench::phases.size() ? bench::phase_names[row] : "total"),
               fmt::format("{:.3f}", time), fmt::format("{:.2f}", report.speed_up(entry, row)),
               percent(bench::PlanReport::utilisation(entry, row)), fmt::format("{:.3f}", bound),
               percent(time / bound - 1), std::to_string(count_of(figures, "ladder_add")),
               std::to_string(count_of(figures, "comb")), std::to_string(count_of(figures, "multiply")),
               std::to_string(count_of(figures, "evaluate"))});
    }
  }
  return fmt::format(
      "Simulated, not measured: {} with the {} schedule and the {} model, in {}.\nCosts: {}.\n\n{}\n"
      "speed-up: over one core. busy: utilisation, the share of the cores' time spent in operations.\n"
      "bound: the lower bound max(critical path, work/cores) of this plan; above: the time's excess over "
      "it.\n"
      "ladder, comb: additions. mul, eval: multiplications by a step's degree, and isogeny evaluations.\n",
      printable(report.params), to_string(report.schedule), to_string(report.model), report.costs.unit,
      printable(report.costs.source), render_table(columns));
}

std::string render_plan_table(const bench::ChainReport& report) {
  const strategies::Timeline& timeline = report.result.timeline;
  std::vector<Column> columns(2);
  const auto add = [&](const char* name, auto value) { add_row(columns, {name, fmt::format("{}", value)}); };
  add("leaves", report.leaves);
  add("cores", timeline.lanes);
  add("makespan", timeline.makespan);
  add("lower_bound", timeline.lower_bound());
  add("serial_optimum", report.serial_optimum);
  add("multiplications", report.count(false));
  add("evaluations", report.count(true));
  return "Simulated, in the unit of the costs. --json lists the tasks.\n" + render_table(columns);
}

std::string render_strategies(const bench::PlanReport& report) {
  std::string text;
  for (const auto& [role, degree, list] : report.strategies) {
    text += fmt::format("{}, {} isogenies of degree {}: {{{}}}\n", to_string(role), list.size() + 1, degree,
                        fmt::join(list, ", "));
  }
  return text;
}

std::string render_strategies(const bench::ChainReport& report) {
  return fmt::format("{{{}}}\n", fmt::join(report.serial_strategy, ", "));
}

}  // namespace esidh::cli
