#include "protocol/overrides.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "core/fp_asm/backends.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "engine/operations/weights.hpp"
#include "protocol/profile.hpp"
#include "protocol/variant_file.hpp"
#include "support/files.hpp"

namespace esidh::protocol {
namespace {

using strategies::OwnStrategy;

constexpr std::array<std::string_view, 6> override_names{"alice-strategy", "bob-strategy", "strategy-in",
                                                         "without",        "costs",        "variant"};

/// A file's contents, or a text that stands in the place of its path.
struct Source {
  std::string text;
  std::string name;
  std::string what;
};

bool is_file(std::string_view path) {
  std::error_code absent;
  return std::filesystem::exists(path, absent);
}

Source source_of(std::string_view value, std::string_view noun) {
  if (support::trimmed(value).find_first_of("[{(") == 0 && !is_file(value))
    return {std::string(value), "inline", fmt::format("inline {}", noun)};
  return {support::read_text_file(value, noun), std::filesystem::path(value).filename().string(),
          fmt::format("{} {}", noun, support::in_quotes(value))};
}

std::shared_ptr<const OwnStrategy> load_strategy(std::string_view value, std::string_view party) {
  const Source source = source_of(value, "strategy");
  return std::make_shared<OwnStrategy>(
      strategies::read_own_strategy(source.text, source.name, source.what, party));
}

strategies::Devices read_devices(std::string_view list) {
  std::vector<support::Named<std::optional<strategies::Device>>> names;
  names.reserve(strategies::device_names.size() + 1);
  for (const auto& [id, name] : strategies::device_names) names.push_back({id, name});
  names.push_back({std::nullopt, "all"});
  strategies::Devices devices;
  do {
    const std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    const auto chosen = support::choose("device", support::trimmed(item), names);
    for (const auto& [id, name] : strategies::device_names) {
      if (chosen.value_or(id) == id) devices.insert(id);
    }
  } while (!list.empty());
  return devices;
}

std::shared_ptr<const OwnCosts> read_costs(std::string_view text) {
  if (support::lower_case(text) == "builtin") return nullptr;
  if (support::lower_case(text) == "paper")
    support::fail_input("only the program has the paper's costs; give weights, builtin or a profile");
  if (text.find('=') == std::string_view::npos || is_file(text) || support::trimmed(text).starts_with('{')) {
    const Source source = source_of(text, "profile");
    return std::make_shared<OwnCosts>(
        OwnCosts{source.name, [source](const engine::Operations& operations, Model model) {
                   return parse_profile_file(source.text, source.what, operations, model);
                 }});
  }
  const engine::Weights weights = engine::Weights::parse(text);
  return std::make_shared<OwnCosts>(
      OwnCosts{weights.to_string(), [weights](const engine::Operations& operations, Model /*model*/) {
                 return weighted_costs(operations, weights);
               }});
}

}  // namespace

Overrides Overrides::inside(const Workbench& workbench) {
  return workbench.overrides_ ? *workbench.overrides_ : Overrides{};
}

Workbench Overrides::wrapped() const {
  Workbench workbench;
  workbench.overrides_ = std::make_shared<Overrides>(*this);
  return workbench;
}

bool Overrides::takes(std::string_view name, std::string_view value) {
  if (name != "variant") return std::ranges::count(override_names, name) > 0;
  if (is_builtin_variant(value)) return false;
  return value.find_first_of("./{") != std::string_view::npos || is_file(value);
}

void Overrides::set(std::string_view name, std::string_view value) {
  if (name == "alice-strategy") {
    strategies[party_of(Role::alice)] = load_strategy(value, "alice");
  } else if (name == "bob-strategy") {
    strategies[party_of(Role::bob)] = load_strategy(value, "bob");
  } else if (name == "strategy-in") {
    chain_strategy = load_strategy(value, "");
  } else if (name == "without") {
    without = read_devices(value);
  } else if (name == "costs") {
    costs = read_costs(value);
  } else if (name == "variant") {
    const Source source = source_of(value, "variant file");
    variant = std::make_shared<VariantRecord>(read_variant_file(source.text, source.what));
  } else {
    support::fail_input("unknown option {}; choose from {}", support::in_quotes(name),
                        fmt::join(override_names, ", "));
  }
}

engine::Costs Overrides::costs_of(const engine::Operations& operations, Model model) const {
  if (costs) return costs->price(operations, model);
  return {engine::builtin_costs(operations), fmt::format("the built-in profile of the {} back end",
                                                         fp_asm::find_backend(operations.backend())->name)};
}

std::vector<const OwnStrategy*> Overrides::own_strategies() const {
  std::vector all{strategies[0].get(), strategies[1].get(), chain_strategy.get()};
  std::erase(all, nullptr);
  return all;
}

int Overrides::least_cores() const {
  int least = 1;
  for (const OwnStrategy* own : own_strategies()) least = std::max(least, own->least_cores());
  return least;
}

std::vector<int> Overrides::listed_cores() const {
  std::set<int> counts;
  for (const OwnStrategy* own : own_strategies()) {
    for (const strategies::TaskList& list : own->schedules)
      counts.insert(std::max(list.cores, least_cores()));
  }
  return {counts.begin(), counts.end()};
}

void Overrides::require_cores(int cores) const {
  for (const OwnStrategy* own : own_strategies()) {
    if (own->least_cores() <= cores) continue;
    const std::vector<strategies::ListedTask>& tasks = own->schedules[0].tasks;
    const auto beyond = std::ranges::find_if(tasks, [&](const auto& task) { return task.core >= cores; });
    if (beyond == tasks.end()) continue;
    support::fail_input("task {} of {} is on core {}, which is out of range for {}; ask for {}",
                        beyond->place, own->what, beyond->core, support::counted(cores, "core"),
                        own->least_cores());
  }
}

bool Overrides::has_own_tasks() const {
  return std::ranges::any_of(own_strategies(),
                             [](const OwnStrategy* own) { return !own->schedules.empty(); });
}

std::string Overrides::strategy_name() const {
  if (chain_strategy) return chain_strategy->name;
  const auto& [alice, bob] = strategies;
  if (alice && bob && alice->name == bob->name) return alice->name;
  return (alice ? "alice:" + alice->name : "") + (alice && bob ? " " : "") + (bob ? "bob:" + bob->name : "");
}

std::string Overrides::devices_off() const {
  if (without.size() == strategies::device_names.size()) return "all";
  std::string text;
  for (const strategies::Device device : without)
    text.append(text.empty() ? "" : ",").append(support::name_in(strategies::device_names, device));
  return text;
}

std::string Overrides::name_of(Variant chosen) const {
  return chosen == Variant::custom ? variant->name : std::string(support::name_in(variant_names(), chosen));
}

}  // namespace esidh::protocol
