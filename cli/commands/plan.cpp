#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "bench/predict/paper_costs.hpp"
#include "bench/predict/plan_report.hpp"
#include "bench/predict/profile.hpp"
#include "bench/predict/selection.hpp"
#include "bench/report/plan_tables.hpp"
#include "bench/tables/formats.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_options.hpp"
#include "cli/values.hpp"
#include "protocol/exchange_plan.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

void write_if_asked(const Arguments& arguments, const std::string& option,
                    const std::function<void(const support::Sink&)>& produce) {
  if (arguments.has(option))
    support::write_file(arguments.value(option), produce, {.overwrite = arguments.has("--force")});
}

/// Each as a line that can be pasted into a C array.
std::string strategy_lines(const std::vector<bench::PlanReport>& reports) {
  const bool several_sets = reports.front().params != reports.back().params;
  std::string text;
  std::string last_set;
  for (const bench::PlanReport& report : reports) {
    if (std::exchange(last_set, report.params) == report.params) continue;
    for (const auto& [role, degree, list] : report.strategies) {
      text +=
          fmt::format("{}{}, {} of degree {}: {{{}}}\n", several_sets ? printable(report.params) + ", " : "",
                      to_string(role), support::counted(list.size() + 1, "isogeny", "isogenies"), degree,
                      fmt::join(list, ", "));
    }
  }
  return text;
}

std::string strategy_lines(const std::vector<bench::ChainReport>& reports) {
  return fmt::format("{{{}}}\n", fmt::join(reports.at(0).serial_strategy, ", "));
}

/// The tables are made from the JSON, as `esidh report` makes them.
template <class Report>
void output(const Arguments& arguments, const std::vector<Report>& reports) {
  write_if_asked(arguments, "--trace", [&](const support::Sink& sink) { write_chrome_trace(sink, reports); });
  const std::string json = to_json(reports);
  write_if_asked(arguments, "--out", [&](const support::Sink& sink) { sink(json); });
  if (arguments.json()) return print(json);
  if (arguments.has("--strategy")) return print(strategy_lines(reports));
  const support::LongJson document(json, "plan");
  bench::SeriesChoice all;
  const std::vector<bench::Table> tables = bench::plan_section({document, "please report this"}, all).tables;
  if (arguments.has("--csv")) return print(to_csv(tables.at(0)));
  if (arguments.has("--latex")) return print(to_latex(tables.at(0)));
  // The phases of several series would fill many screens.
  if (reports.size() == 1 && tables.size() > 1) print(to_text(tables[1]) + '\n');
  print(to_text(tables.at(0)));
}

/// Whether the serial strategies are all that is asked for, so that no schedule is shown or stored.
bool only_strategies(const Arguments& arguments) {
  return arguments.has("--strategy") && !arguments.json() && !arguments.has("--out") &&
         !arguments.has("--trace");
}

/// Those of the cores that --speeds lists, from the fastest. There are none without that option.
strategies::Paces read_paces(const Arguments& arguments) {
  constexpr int widest_ratio = 100;
  if (!arguments.has("--speeds")) return {};
  std::vector<double> speeds = parse_speeds("--speeds", arguments.value("--speeds"), Options::max_cores);
  std::ranges::sort(speeds, std::greater());
  if (speeds.front() > widest_ratio * speeds.back())
    support::fail_input("the speeds differ by more than {} times; leave the slowest cores out", widest_ratio);
  strategies::Paces paces;
  for (const double speed : speeds)
    paces.push_back(std::llround(strategies::full_pace * speeds.front() / speed));
  return paces;
}

std::vector<int> core_counts(const Arguments& arguments, const std::vector<int>& otherwise) {
  const std::vector<int> serial{1};
  const auto listed = static_cast<int>(read_paces(arguments).size());
  std::vector<int> counts = listed > 0 ? std::vector{listed} : otherwise;
  if (arguments.has("--cores"))
    counts = parse_integer_list("--cores", arguments.value("--cores"), 1, Options::max_cores);
  if (listed > 0 && std::ranges::max(counts) > listed) {
    support::fail_input("--cores asks for {}, but --speeds lists {}; give a speed for each core",
                        std::ranges::max(counts), support::counted(listed, "core"));
  }
  if (arguments.has("--strategy") && !arguments.json() && arguments.has("--cores") && counts != serial) {
    warn(
        "--cores does not change the lists of --strategy, which are for one core; --json and --trace have "
        "the schedules for more");
  }
  return only_strategies(arguments) ? serial : counts;
}

/// Earlier releases took these combinations, so they are not refused.
void warn_of_idle_options(const Arguments& arguments) {
  for (const char* option : {"--variant", "--schedule", "--speeds"}) {
    if (arguments.has(option) && only_strategies(arguments))
      warn(fmt::format("{} does not change the lists of --strategy; leave one of them out", option));
  }
  if (arguments.has("--strategy") && arguments.json())
    warn(
        "--strategy changes nothing with --json, which always has the serial strategies; leave one of them "
        "out");
}

void plan_chain(const Arguments& arguments) {
  arguments.refuse_any(
      {"--params", "--variant", "--model", "--backend", "--costs", "--calibrate", "--profile-out"},
      "does not go with --chain");
  const auto required = [&](const std::string& option, std::uint64_t max) {
    if (!arguments.has(option)) support::fail_input("--chain needs {}; give it a whole number", option);
    return static_cast<strategies::Time>(parse_integer(option, arguments.value(option), 1, max));
  };
  strategies::BareChain chain(static_cast<int>(required("--chain", bench::ChainReport::max_leaves)),
                              required("--mul-cost", bench::ChainReport::max_cost),
                              required("--eval-cost", bench::ChainReport::max_cost));
  chain.costs.paces = read_paces(arguments);
  output(arguments,
         bench::chain_reports(chain, core_counts(arguments, {1}), read_choices(arguments).schedule));
}

bench::Costs read_costs(const Arguments& arguments, const Parameters& parameters,
                        const protocol::CompiledSetting& operations) {
  if (arguments.has("--calibrate")) {
    arguments.refuse_any({"--costs"}, "does not go with --calibrate");
    bench::Costs costs = bench::calibrated_profile(parameters, operations.backend(),
                                                   operations.setting().model, {.progress = show_progress});
    write_if_asked(arguments, "--profile-out",
                   [&](const support::Sink& sink) { sink(bench::to_profile_file(operations, costs.model)); });
    return costs;
  }
  arguments.refuse_any({"--profile-out"}, "needs --calibrate");
  const std::string source = arguments.has("--costs") ? arguments.value("--costs") : "builtin";
  if (source == "paper" && operations.setting().model != Model::montgomery)
    support::fail_input(
        "the eSIDH paper has only the Montgomery model's costs; leave out --model or --costs");
  if (source == "builtin") return bench::builtin_profile(operations);
  return source == "paper" ? bench::paper_costs(operations) : bench::read_profile_file(source, operations);
}

void plan_exchange(const Arguments& arguments) {
  if (!arguments.has("--params")) support::fail_input("there is nothing to plan; give --params or --chain");
  arguments.refuse_any({"--mul-cost", "--eval-cost"}, "needs --chain");
  const std::vector<int> cores = core_counts(arguments, {1, 2, 4, 8});
  Options options = read_choices(arguments, {"--variant"});
  const std::vector<Variant> variants = read_choice_list(arguments, "variant", &Options::variant);
  std::vector<Parameters> sets;
  for (const Parameters& set : read_sets(arguments)) bench::add_set(sets, set);
  if (sets.size() > 1) arguments.refuse_any({"--profile-out"}, "holds the costs of one set, not of several");
  bench::require_each_variant_fits(sets, variants);

  std::vector<bench::PlanReport> reports;
  for (const Parameters& set : sets) {
    const protocol::CompiledSetting operations(protocol::setting_of(set, options.model), options.backend);
    bench::Costs costs = read_costs(arguments, set, operations);
    costs.model.paces = read_paces(arguments);
    for (const Variant variant : bench::fitting_variants(variants, set.variants())) {
      show_progress("planning", static_cast<double>(&set - sets.data()) / static_cast<double>(sets.size()));
      options.variant = variant;
      reports.emplace_back(set, operations, costs, options, cores);
    }
  }
  output(arguments, reports);
}

void run_plan(const Arguments& arguments) {
  for (const char* option : {"--trace", "--profile-out", "--out"}) {
    if (arguments.has(option)) support::require_writable(arguments.value(option), arguments.has("--force"));
  }
  if (arguments.has("--csv"))
    arguments.refuse_any({"--latex", "--json", "--strategy"}, "does not go with --csv");
  if (arguments.has("--latex")) arguments.refuse_any({"--json", "--strategy"}, "does not go with --latex");
  arguments.has("--chain") ? plan_chain(arguments) : plan_exchange(arguments);
  warn_of_idle_options(arguments);
}

}  // namespace

Command plan_command() {
  std::vector<Option> options{
      {"--params", "LIST", "Names from `esidh params list`, or parameter files"},
      {"--variant", "LIST",
       "Of " + support::listed(protocol::variant_names()) +
           " and auto; default: auto, the fastest by the plan"},
      {"--cores", "LIST", "From 1 to 64, such as 1..8; default: 1,2,4,8, or 1 with --chain"},
      {"--speeds", "LIST", "Each core's speed, such as 1,0.6 or 2x1,4x0.6; --cores then takes the fastest"},
      {"--costs", "SOURCE", "builtin (default), paper (the eSIDH paper's Table 3) or a profile file"},
      {"--calibrate", "", "Measure the costs on this machine"},
      {"--profile-out", "FILE", "Store the measured costs, for --costs"},
      {"--csv", "", "Print CSV, with a line for each phase"},
      {"--latex", "", "Print the table of speed-ups as LaTeX"},
      {"--out", "FILE", "Store the plans, for `esidh report`"},
      {"--trace", "FILE", "Store the schedules as a Chrome trace, which Perfetto opens"},
      {"--strategy", "", "Print the optimal serial strategies in SIKE's list notation instead"},
      {"--force", "", "Overwrite files that exist"},
      {"--chain", "N", "Plan the bare problem instead: one chain with N leaves"},
      {"--mul-cost", "X", "With --chain: the cost of a multiplication"},
      {"--eval-cost", "Y", "With --chain: the cost of an evaluation"}};
  for (const Option& choice : choice_options()) {
    if (choice.name != "--variant") options.push_back(choice);
  }
  return {"plan", "Simulate an exchange, or a bare chain, on any number of cores", options, run_plan};
}

}  // namespace esidh::cli
