#include "bench/predict/profile.hpp"

#include <array>

#include "bench/predict/calibration.hpp"
#include "bench/results/environment.hpp"
#include "core/torsion/parameter_set.hpp"
#include "engine/builtin_costs.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json_keys.hpp"
#include "support/json_reader.hpp"

namespace esidh::bench {
namespace {

using strategies::CostModel;
using strategies::Time;

constexpr std::string_view profile_kind = "profile";
constexpr Seconds calibration_time{2};
/// One second. The sums over a plan stay far from overflowing.
constexpr Time max_cost = 1'000'000'000'000;

constexpr std::array<std::pair<const char*, Time CostModel::*>, 4> overheads{
    {{"handoff_ps", &CostModel::handoff},
     {"fetch_ps", &CostModel::fetch},
     {"phase_overhead_ps", &CostModel::phase_overhead},
     {"team_overhead_ps", &CostModel::team_overhead}}};

constexpr std::array<std::pair<const char*, Time CostModel::*>, 2> crowdings{
    {{"first_crowding_permille", &CostModel::first_crowding}, {"crowding_permille", &CostModel::crowding}}};

}  // namespace

Costs builtin_profile(const protocol::CompiledSetting& operations) {
  return {engine::builtin_costs(operations),
          fmt::format("the built-in profile of the {} back end", to_string(operations.backend()))};
}

Costs calibrated_profile(const Parameters& parameters, Backend backend, Model model,
                         const Observer& observer) {
  Calibration calibration(parameters, backend, model);
  const auto start = Clock::now();
  for (Seconds elapsed{0}; elapsed < calibration_time || !calibration.has_enough();
       elapsed = Clock::now() - start) {
    observer.progress("calibrating", elapsed / calibration_time);
    calibration.sample();
  }
  return {calibration.costs(),
          fmt::format("a calibration of the {} back end on this machine{}",
                      to_string(calibration.operations().backend()),
                      calibration.has_crowding() ? ", with the contention of two cores" : "")};
}

std::string to_profile_file(const protocol::CompiledSetting& operations, const CostModel& costs) {
  const Environment environment = current_environment();
  nlohmann::ordered_json file{{"format", support::stored_format},
                              {"kind", profile_kind},
                              {"prime", core::prime_expression(operations.setting().prime)},
                              {"model", to_string(operations.setting().model)},
                              {"backend", to_string(operations.backend())},
                              {"cpu", environment.cpu},
                              {"compiler", environment.compiler},
                              {"commit", environment.commit}};
  for (const auto& [key, member] : overheads) file[key] = costs.*member;
  file["fork_ps"] = costs.fork;
  for (const auto& [key, member] : crowdings) file[key] = costs.*member;
  for (const auto& [key, program] : operations.programs()) {
    file["operations_ps"][engine::operation_name(key.first, key.second)] = costs.of(key.first, key.second);
  }
  return support::json_text(file, 1);
}

Costs read_profile_file(const std::string& path, const protocol::CompiledSetting& operations) {
  const std::string what = "profile " + support::in_quotes(path);
  const std::string text = support::read_file(path, "profile");
  const nlohmann::json document = support::parse_stored_json(text, what);
  support::require_distinct_keys(text, what);
  const support::JsonReader file(document, what,
                                 "make one with `esidh plan --params P --calibrate --profile-out FILE`");
  file.expect(file.text("kind") == profile_kind, "kind", "\"profile\"");
  const std::string prime = core::prime_expression(operations.setting().prime);
  file.expect(file.text("prime") == prime, "prime", prime + ", that of the parameter set");
  const std::string_view model = to_string(operations.setting().model);
  const std::string_view unnamed = to_string(Model::montgomery);
  file.expect(file.has("model") ? file.text("model") == model : model == unnamed, "model",
              fmt::format("{}, that of the plan", model));

  Costs costs{
      {},
      fmt::format("a stored calibration of the {} back end on {}", file.text("backend"), file.text("cpu"))};
  costs.model.full_pack = operations.full_pack();
  for (const auto& [key, member] : overheads) costs.model.*member = file.whole<Time>(key, max_cost);
  costs.model.fork =
      file.has("fork_ps") ? file.whole<Time>("fork_ps", max_cost) : engine::builtin_costs(operations).fork;
  for (const auto& [key, member] : crowdings) {
    costs.model.*member = file.whole<Time>(key, 100'000);
    file.expect(costs.model.*member >= 1000, key, "at least 1000");
  }
  const support::JsonReader listed = file.object("operations_ps");
  for (const auto& [key, program] : operations.programs()) {
    const std::string name = engine::operation_name(key.first, key.second);
    if (engine::record_of(key.first).is_packed && !listed.has(name)) continue;
    const auto cost = listed.whole<Time>(name, max_cost);
    listed.expect(cost > 0, name, "above 0");
    costs.model.set(key.first, key.second, cost);
  }
  return costs;
}

}  // namespace esidh::bench
