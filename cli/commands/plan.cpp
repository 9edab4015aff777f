#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "bench/predict/calibration.hpp"
#include "bench/predict/chain_report.hpp"
#include "bench/predict/plan_report.hpp"
#include "bench/predict/selection.hpp"
#include "bench/results/environment.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_options.hpp"
#include "cli/values.hpp"
#include "esidh/chain.hpp"
#include "protocol/profile.hpp"
#include "render/report/plan_tables.hpp"
#include "render/tables/formats.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

struct OutputFile {
  std::string option;
  std::function<void(const support::Sink&)> produce;
};

/// A file that cannot be written does not cost the others.
void store_if_asked(const Arguments& arguments, const std::vector<OutputFile>& files) {
  std::vector<std::string> failures;
  for (const auto& [option, produce] : files) {
    if (!arguments.has(option)) continue;
    try {
      support::store_result(arguments.value(option), produce, arguments.has("--force"));
    } catch (const Error& error) {
      failures.emplace_back(error.what());
    }
  }
  if (!failures.empty()) support::fail_input("{}", fmt::join(failures, ". Also, "));
}

/// It is a comment, so that the lists above it can still be read back.
std::string tree_line(std::string_view whose, const std::optional<bench::OneTree>& tree) {
  if (!tree) return "";
  return fmt::format("// {} has one tree over {}, in that order: {{{}}}\n", whose,
                     core::Factored{tree->parts}.to_string(), fmt::join(tree->list, ", "));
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
    for (const Role role : {Role::alice, Role::bob})
      text += tree_line(fmt::format("With --variant naive, our own plan for {}", to_string(role)),
                        report.one_trees.at(protocol::party_of(role)));
  }
  return text;
}

std::string strategy_lines(const bench::ChainReport& report) {
  std::string text;
  for (const std::vector<int>& list : report.serial_lists)
    text += fmt::format("{{{}}}\n", fmt::join(list, ", "));
  return text + tree_line("Our own plan", report.one_tree);
}

/// The tables are made from the JSON, as `esidh report` makes them. The phases of several series would fill
/// many screens, so only one series has them shown.
template <class Report>
void output(const Arguments& arguments, const Report& report, const std::string& json, bool is_one_series) {
  const auto trace = [&](const support::Sink& sink) { write_chrome_trace(sink, report); };
  const auto plans = [&](const support::Sink& sink) { sink(json); };
  store_if_asked(arguments, {{"--trace", trace}, {"--out", plans}});
  if (arguments.json()) return print(json);
  if (arguments.has("--strategy")) return print(strategy_lines(report));
  const support::LongJson document(json, "plan");
  render::SeriesChoice all;
  const std::vector<render::Table> tables =
      render::plan_section({document, "please report this"}, all).tables;
  const render::Table& table = arguments.has("--counts") ? tables.back() : tables.front();
  if (arguments.has("--csv")) return print(to_csv(table));
  if (arguments.has("--latex")) return print(to_latex(table));
  if (is_one_series && tables.size() > 1 && !arguments.has("--counts")) print(to_text(tables[1]) + '\n');
  print(to_text(table));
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

/// By default, a list of tasks is planned for the cores that it names.
std::vector<int> core_counts(const Arguments& arguments, const protocol::Overrides& overrides,
                             std::vector<int> otherwise) {
  const std::vector<int> serial{1};
  if (arguments.has("--counts")) otherwise = serial;
  if (overrides.has_own_tasks()) otherwise = overrides.listed_cores();
  const auto listed = static_cast<int>(read_paces(arguments).size());
  std::vector<int> counts = listed > 0 ? std::vector{listed} : otherwise;
  if (arguments.has("--cores"))
    counts = parse_integer_list("--cores", arguments.value("--cores"), 1, Options::max_cores);
  if (listed > 0 && std::ranges::max(counts) > listed) {
    support::fail_input("--cores asks for {}, but --speeds lists {}; give a speed for each core",
                        std::ranges::max(counts), support::counted(listed, "core"));
  }
  if (only_strategies(arguments) && arguments.has("--cores") && counts != serial) {
    support::fail_input(
        "--cores does not change the lists of --strategy, which are for one core; leave one of them out");
  }
  overrides.require_cores(std::ranges::min(counts));
  return only_strategies(arguments) ? serial : counts;
}

void refuse_idle_options(const Arguments& arguments) {
  if (only_strategies(arguments))
    arguments.refuse_any({"--variant", "--schedule", "--speeds", "--without"},
                         "does not change the lists of --strategy");
  if (arguments.json())
    arguments.refuse_any({"--strategy"},
                         "changes nothing with --json, which always has the serial strategies");
}

/// The distinct values of an option that takes a list, or its default.
template <class T>
std::vector<T> chosen(const Arguments& arguments, const std::string& name, T Options::* member) {
  std::vector<T> distinct;
  for (const T value : read_choice_list(arguments, name, member)) {
    if (std::ranges::count(distinct, value) == 0) distinct.push_back(value);
  }
  return distinct.empty() ? std::vector{Options{}.*member} : distinct;
}

Options named_option(const Arguments& arguments, const std::string& name) {
  Options options;
  if (arguments.has("--" + name)) options.set(name, arguments.value("--" + name));
  return options;
}

bench::ChainChoices read_chain_choices(const Arguments& arguments, const std::vector<int>& default_cores) {
  arguments.refuse_any({"--params", "--variant", "--alice-strategy", "--bob-strategy"},
                       "does not go with one chain");
  const protocol::Overrides overrides = read_overrides(arguments);
  return {chosen(arguments, "schedule", &Options::schedule), core_counts(arguments, overrides, default_cores),
          overrides};
}

void plan_bare_chain(const Arguments& arguments) {
  arguments.refuse_any(
      {"--params", "--variant", "--model", "--backend", "--costs", "--calibrate", "--profile-out", "--prime",
       "--degree", "--points", "--dimension", "--no-extra-torsion"},
      "does not go with --chain");
  const auto required = [&](const std::string& option, std::uint64_t max) {
    if (!arguments.has(option)) support::fail_input("--chain needs {}; give it a whole number", option);
    return static_cast<strategies::Time>(parse_integer(option, arguments.value(option), 1, max));
  };
  strategies::BareChain chain(static_cast<int>(required("--chain", bench::ChainReport::max_leaves)),
                              required("--mul-cost", bench::ChainReport::max_cost),
                              required("--eval-cost", bench::ChainReport::max_cost));
  chain.costs.paces = read_paces(arguments);
  const bench::ChainReport report = bench::bare_chain_report(chain, read_chain_choices(arguments, {1}));
  output(arguments, report, to_json(report, true), false);
}

/// Those of --costs or, if it is asked for, of the calibration that `calibrate` sets up.
template <class Calibrate>
engine::Costs read_costs(const Arguments& arguments, const protocol::Overrides& overrides,
                         const engine::Operations& operations, Model model, Calibrate calibrate) {
  engine::Costs costs = overrides.costs_of(operations, model);
  if (arguments.has("--calibrate")) {
    bench::Calibration calibration = calibrate();
    costs = bench::calibrated_profile(calibration, {.progress = show_progress});
    const auto profile = [&](const support::Sink& sink) {
      const bench::Environment here = bench::current_environment();
      sink(protocol::to_profile_file(operations, model, costs.model, {here.cpu, here.compiler, here.commit}));
    };
    store_if_asked(arguments, {{"--profile-out", profile}});
  }
  costs.model.paces = read_paces(arguments);
  return costs;
}

void plan_real_chain(const Arguments& arguments) {
  const std::string& prime = arguments.value("--prime");
  const int points = arguments.has("--points")
                         ? static_cast<int>(parse_integer("--points", arguments.value("--points"), 0,
                                                          IsogenyChain::max_points))
                         : 3;
  const protocol::ChainShape shape = read_shape(arguments);
  const protocol::ChainSetting chain = protocol::read_chain_setting(
      prime,
      arguments.has("--degree") ? arguments.value("--degree") : protocol::default_chain_degree(prime, shape),
      points, named_option(arguments, "model").model, shape);
  const bench::ChainChoices choices = read_chain_choices(arguments, {1, 2, 4, 8});
  const engine::Operations operations(repertoire_of(chain), named_option(arguments, "backend").backend);
  const engine::Costs costs = read_costs(arguments, choices.overrides, operations, chain.model,
                                         [&] { return bench::Calibration(chain, operations.backend()); });
  const bench::ChainReport report =
      bench::real_chain_report(chain, operations, costs, choices, {.progress = show_progress});
  output(arguments, report, to_json(report, arguments.json() || arguments.has("--out")), false);
}

void plan_exchange(const Arguments& arguments) {
  if (!arguments.has("--params"))
    support::fail_input("there is nothing to plan; give --params, --prime or --chain");
  arguments.refuse_any({"--degree", "--points", "--dimension", "--no-extra-torsion"}, "needs --prime");
  protocol::Overrides overrides = read_overrides(arguments);
  const std::vector<int> cores = core_counts(arguments, overrides, {1, 2, 4, 8});
  const auto [variants, own_variants] = read_variant_list(arguments);
  const std::vector<Model> models = chosen(arguments, "model", &Options::model);
  std::vector<Parameters> sets;
  for (const Parameters& set : read_sets(arguments)) bench::add_set(sets, set);
  if (sets.size() * models.size() > 1)
    arguments.refuse_any({"--profile-out"}, "holds the costs of one set and model, not of several");
  if (models.size() > 1)
    arguments.refuse_any({"--strategy"}, "prints the lists of one model, not of several");
  bench::require_each_variant_fits(sets, variants, own_variants);

  std::vector<bench::PlanReport> reports;
  for (const Parameters& set : sets) {
    for (const Model model : models) {
      const protocol::CompiledSetting operations(protocol::setting_of(set, model),
                                                 named_option(arguments, "backend").backend);
      const engine::Costs costs = read_costs(arguments, overrides, operations, model, [&] {
        return bench::Calibration(set, operations.backend(), model);
      });
      for (const auto& [variant, own] : bench::fitting_variants(variants, own_variants, set)) {
        overrides.variant = own;
        for (const Schedule schedule : chosen(arguments, "schedule", &Options::schedule)) {
          show_progress("planning",
                        static_cast<double>(&set - sets.data()) / static_cast<double>(sets.size()));
          reports.emplace_back(set, operations, costs, Options{.variant = variant, .schedule = schedule},
                               overrides, cores);
        }
      }
    }
  }
  output(arguments, reports, to_json(reports), reports.size() == 1);
}

void run_plan(const Arguments& arguments) {
  for (const char* option : {"--trace", "--profile-out", "--out"}) {
    if (arguments.has(option)) support::require_writable(arguments.value(option), arguments.has("--force"));
  }
  if (arguments.has("--csv"))
    arguments.refuse_any({"--latex", "--json", "--strategy"}, "does not go with --csv");
  if (arguments.has("--latex")) arguments.refuse_any({"--json", "--strategy"}, "does not go with --latex");
  if (arguments.has("--strategy"))
    arguments.refuse_any({"--strategy-in", "--alice-strategy", "--bob-strategy", "--counts"},
                         "does not go with --strategy, which prints our own lists");
  refuse_idle_options(arguments);
  if (arguments.has("--chain")) {
    plan_bare_chain(arguments);
  } else {
    arguments.refuse_any({"--mul-cost", "--eval-cost"}, "needs --chain");
    arguments.has("--calibrate") ? arguments.refuse_any({"--costs"}, "does not go with --calibrate")
                                 : arguments.refuse_any({"--profile-out"}, "needs --calibrate");
    arguments.has("--prime") ? plan_real_chain(arguments) : plan_exchange(arguments);
  }
}

}  // namespace

Command plan_command() {
  std::vector<Option> options{
      {"--params", "LIST", "Names from `esidh params list`, or parameter files"},
      {"--cores", "LIST", "From 1 to 64, such as 1..8; default: 1,2,4,8, or 1 with --chain"},
      {"--speeds", "LIST", "Each core's speed, such as 1,0.6 or 2x1,4x0.6; --cores then takes the fastest"},
      {"--calibrate", "", "Measure the costs on this machine"},
      {"--profile-out", "FILE", "Store the measured costs, for --costs"},
      {"--counts", "", "Print the table of operation counts instead, by default for one core"},
      {"--csv", "", "Print CSV, with a line for each phase"},
      {"--latex", "", "Print the table of speed-ups as LaTeX"},
      {"--out", "FILE", "Store the plans, for `esidh report`"},
      {"--trace", "FILE", "Store the schedules as a Chrome trace, which Perfetto opens"},
      {"--strategy", "", "Print each prime's optimal serial strategy in SIKE's list notation instead"},
      {"--force", "", "Overwrite files that exist"},
      {"--prime", "EXPR", "Plan one real chain for this prime instead"},
      {"--degree", "EXPR", "With --prime; default: the part of p+1 with primes up to 127"},
      {"--points", "N", "With --prime: the points carried; default: 3"},
      {"--chain", "N", "Plan the bare problem instead: one chain with N leaves"},
      {"--mul-cost", "X", "With --chain: the cost of a multiplication"},
      {"--eval-cost", "Y", "With --chain: the cost of an evaluation"}};
  for (const Option& option : shape_options()) options.push_back(option);
  for (Option& choice : choice_options(true)) {
    if (choice.name == "--backend") choice.value = "NAME";
    options.push_back(std::move(choice));
  }
  for (const Option& option : workbench_options(Computes::either)) options.push_back(option);
  return {"plan", "Simulate an exchange or a chain on any number of cores", options, run_plan};
}

}  // namespace esidh::cli
