#include "cli/workbench_options.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/predict/paper_costs.hpp"
#include "bench/results/departures.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "support/files.hpp"

namespace esidh::cli {
namespace {

using protocol::Overrides;

constexpr std::array<const char*, 3> strategy_options{"--alice-strategy", "--bob-strategy", "--strategy-in"};

/// The library reads all costs but the paper's.
void read_costs_into(Overrides& overrides, const Arguments& arguments) {
  if (!arguments.has("--costs")) return;
  if (support::lower_case(arguments.value("--costs")) != "paper")
    return overrides.set("costs", arguments.value("--costs"));
  overrides.costs = std::make_shared<protocol::OwnCosts>(protocol::OwnCosts{"paper", bench::paper_costs});
}

/// Row i has the value i of each option for strategies, or its only value. Tables know a row by its name, so
/// a name that is taken gets #2, #3 and so on.
std::vector<Overrides> read_strategy_rows(const Arguments& arguments) {
  std::size_t count = 0;
  for (const char* option : strategy_options) count = std::max(count, arguments.values(option).size());
  std::vector<Overrides> rows;
  Overrides current;
  for (std::size_t row = 0; row < count; ++row) {
    for (const std::string option : strategy_options) {
      const std::vector<std::string> values = arguments.values(option);
      if (values.size() > 1 && values.size() < count)
        support::fail_input("{} is given {} times, for {} rows; give it once, or once for each", option,
                            values.size(), count);
      if (row < values.size()) current.set(option.substr(2), values[row]);
    }
    for (const strategies::OwnStrategy* own : current.own_strategies()) {
      if (std::ranges::any_of(own->schedules, &strategies::TaskList::had_forks))
        warn(own->what + " is a fork-join plan, and runs without the cost of its forks, as per-curve does");
    }
    Overrides named = current;
    if (std::ranges::count(rows, named.strategy_name(), &Overrides::strategy_name) > 0) {
      for (auto* own : {named.strategies.data(), &named.strategies[1], &named.chain_strategy}) {
        if (!*own) continue;
        strategies::OwnStrategy renamed = **own;
        renamed.name += fmt::format("#{}", row + 1);
        *own = std::make_shared<strategies::OwnStrategy>(std::move(renamed));
      }
    }
    rows.push_back(std::move(named));
  }
  return rows;
}

}  // namespace

std::vector<Option> workbench_options(Computes computes, bool in_rows) {
  const Option::Use use = in_rows ? Option::Use::repeatable : Option::Use::optional;
  const std::string rows = in_rows ? "; each gets rows beside ours" : "";
  std::vector<Option> options;
  if (computes != Computes::a_chain) {
    options.push_back(
        {"--alice-strategy", "FILE", "Alice's tree in SIKE's list notation, or her tasks" + rows, use});
    options.push_back(
        {"--bob-strategy", "FILE", "The same for Bob, with a list for each of his primes", use});
  }
  if (computes != Computes::exchanges)
    options.push_back(
        {"--strategy-in", "FILE", "One chain's tree in SIKE's list notation, or its tasks" + rows, use});
  options.push_back(
      {"--without", "LIST", "Turn off " + support::listed(strategies::device_names) + " or all" + rows, use});
  options.push_back(
      {"--costs", "SOURCE",
       "Plan with weights such as M=1,S=0.8,a=0.05, builtin (default), paper or a profile file"});
  return options;
}

Overrides read_overrides(const Arguments& arguments) {
  const std::vector<Overrides> rows = read_strategy_rows(arguments);
  Overrides overrides = rows.empty() ? Overrides{} : rows[0];
  if (arguments.has("--without")) overrides.set("without", arguments.value("--without"));
  read_costs_into(overrides, arguments);
  if (overrides.has_own_tasks())
    arguments.refuse_any({"--schedule"}, "does not change the cores or the order of a list of tasks");
  return overrides;
}

std::vector<Overrides> read_overrides_of_rows(const Arguments& arguments) {
  Overrides shared;
  read_costs_into(shared, arguments);
  std::vector<Overrides> strategy_rows = read_strategy_rows(arguments);
  strategy_rows.emplace(strategy_rows.begin());
  const std::vector<std::string> lists = arguments.values("--without");
  std::vector<Overrides> rows;
  for (std::size_t list = 0; list < std::max<std::size_t>(lists.size(), 1); ++list) {
    for (Overrides row : strategy_rows) {
      row.costs = shared.costs;
      if (!lists.empty()) row.set("without", lists[list]);
      if (row != Overrides{}) rows.push_back(std::move(row));
    }
  }
  return rows;
}

std::pair<std::vector<Variant>, bench::OwnVariants> read_variant_list(const Arguments& arguments) {
  if (!arguments.has("--variant")) return {};
  std::vector<Variant> builtin;
  bench::OwnVariants own;
  for (const std::string& item : parse_file_list("--variant", arguments.value("--variant"))) {
    if (!Overrides::takes("variant", item)) {
      Options options;
      options.set("variant", item);
      builtin.push_back(options.variant);
      continue;
    }
    Overrides overrides;
    overrides.set("variant", item);
    if (std::ranges::any_of(own, [&](const auto& each) { return each->name == overrides.variant->name; }))
      support::fail_input("two variant files are named {}; change \"name\" in one",
                          support::in_quotes(overrides.variant->name));
    own.push_back(overrides.variant);
  }
  return {builtin, own};
}

void add_departures(Record& record, const Overrides& overrides) {
  nlohmann::ordered_json keys = nlohmann::ordered_json::object();
  bench::departures_of(overrides).write(keys);
  for (const auto& [key, value] : keys.items()) record.push_back({key, value.get<std::string>()});
}

void warn_if_folded(const Overrides& overrides, int threads) {
  if (threads >= overrides.least_cores()) return;
  warn(fmt::format(
      "the list of tasks is for {} cores, and ran on {}; --cores {} --oversubscribe runs it as it is",
      overrides.least_cores(), threads, overrides.least_cores()));
}

}  // namespace esidh::cli
