#include <fmt/format.h>

#include "bench/predict/paper_costs.hpp"
#include "bench/predict/plan_report.hpp"
#include "bench/predict/profile.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/plan_table.hpp"
#include "cli/run_options.hpp"
#include "cli/values.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/exchange_plan.hpp"
#include "esidh/detail/files.hpp"
#include "esidh/detail/parameter_file.hpp"

namespace esidh::cli {
namespace {

void write_if_asked(const Arguments& arguments, const std::string& option,
                    const std::function<std::string()>& text) {
  if (arguments.has(option))
    detail::write_file(arguments.value(option), text(), {.overwrite = arguments.has("--force")});
}

template <class Report>
void output(const Arguments& arguments, const Report& report) {
  write_if_asked(arguments, "--trace", [&] { return report.to_chrome_trace(); });
  print(arguments.json()              ? report.to_json()
        : arguments.has("--strategy") ? render_strategies(report)
                                      : render_plan_table(report));
}

void plan_chain(const Arguments& arguments) {
  arguments.refuse_any(
      {"--params", "--variant", "--model", "--backend", "--costs", "--calibrate", "--profile-out"},
      "does not go with --chain");
  const auto required = [&](const std::string& option, std::uint64_t max) {
    if (!arguments.has(option)) detail::fail_input("--chain needs {}; give it a whole number", option);
    return static_cast<strategies::Time>(parse_integer(option, arguments.value(option), 1, max));
  };
  const strategies::BareChain chain(static_cast<int>(required("--chain", bench::ChainReport::max_leaves)),
                                    required("--mul-cost", bench::ChainReport::max_cost),
                                    required("--eval-cost", bench::ChainReport::max_cost));
  const auto cores = static_cast<int>(arguments.has("--cores") ? required("--cores", Options::max_cores) : 1);
  output(arguments, bench::ChainReport(chain, cores, read_choices(arguments).schedule));
}

bench::Costs read_costs(const Arguments& arguments, const Parameters& parameters,
                        const detail::Operations& operations) {
  if (arguments.has("--calibrate")) {
    arguments.refuse_any({"--costs"}, "does not go with --calibrate");
    bench::Costs costs = bench::calibrated_profile(parameters, operations.backend(), operations.shape().model,
                                                   {.progress = show_progress});
    write_if_asked(arguments, "--profile-out",
                   [&] { return bench::to_profile_file(operations, costs.model); });
    return costs;
  }
  arguments.refuse_any({"--profile-out"}, "needs --calibrate");
  const std::string source = arguments.has("--costs") ? arguments.value("--costs") : "builtin";
  if (source == "paper" && operations.shape().model != Model::montgomery)
    detail::fail_input("the eSIDH paper has only the Montgomery model's costs; leave out --model or --costs");
  if (source == "builtin") return bench::builtin_profile(operations);
  return source == "paper" ? bench::paper_costs(operations) : bench::read_profile_file(source, operations);
}

void plan_exchange(const Arguments& arguments) {
  if (!arguments.has("--params")) detail::fail_input("there is nothing to plan; give --params or --chain");
  arguments.refuse_any({"--mul-cost", "--eval-cost"}, "needs --chain");
  const std::vector<int> cores =
      arguments.has("--cores")
          ? parse_integer_list("--cores", arguments.value("--cores"), 1, Options::max_cores)
          : std::vector{1, 2, 4, 8};
  const Options options = read_choices(arguments);
  const Parameters parameters = Parameters::load(arguments.value("--params"));
  const detail::Operations operations(detail::shape_of(parameters, options.model), options.backend);
  detail::require_fit(options.variant, operations.shape());
  output(arguments, bench::PlanReport(parameters.name(), operations,
                                      read_costs(arguments, parameters, operations), options, cores));
}

void run_plan(const Arguments& arguments) {
  for (const char* option : {"--trace", "--profile-out"}) {
    if (arguments.has(option)) detail::require_writable(arguments.value(option), arguments.has("--force"));
  }
  arguments.has("--chain") ? plan_chain(arguments) : plan_exchange(arguments);
}

}  // namespace

Command plan_command() {
  std::vector<Option> options{
      {"--params", "P", "A name from `esidh params list`, or a parameter file"},
      {"--cores", "LIST", "From 1 to 64, such as 1..8; default: 1,2,4,8, or 1 with --chain"},
      {"--costs", "SOURCE", "builtin (default), paper (the eSIDH paper's Table 3) or a profile file"},
      {"--calibrate", "", "Measure the costs on this machine"},
      {"--profile-out", "FILE", "Store the measured costs, for --costs"},
      {"--trace", "FILE", "Store the schedules as a Chrome trace, which Perfetto opens"},
      {"--strategy", "", "Print the optimal serial strategies in SIKE's list notation instead"},
      {"--force", "", "Overwrite files that exist"},
      {"--chain", "N", "Plan the bare problem instead: one chain with N leaves"},
      {"--mul-cost", "X", "With --chain: the cost of a multiplication"},
      {"--eval-cost", "Y", "With --chain: the cost of an evaluation"}};
  for (const Option& choice : choice_options()) options.push_back(choice);
  return {"plan", "Simulate an exchange, or a bare chain, on any number of cores", options, run_plan};
}

}  // namespace esidh::cli
