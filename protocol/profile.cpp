#include "protocol/profile.hpp"

#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>

#include "core/torsion/parameter_set.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "support/errors.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::protocol {
namespace {

using strategies::CostModel;
using strategies::Time;

constexpr std::string_view profile_kind = "profile";
/// One second. The sums over a plan stay far from overflowing.
constexpr Time max_cost = 1'000'000'000'000;

constexpr std::array<std::pair<const char*, Time CostModel::*>, 4> overheads{
    {{"handoff_ps", &CostModel::handoff},
     {"fetch_ps", &CostModel::fetch},
     {"phase_overhead_ps", &CostModel::phase_overhead},
     {"team_overhead_ps", &CostModel::team_overhead}}};

constexpr std::array<std::pair<const char*, Time CostModel::*>, 2> crowdings{
    {{"first_crowding_permille", &CostModel::first_crowding}, {"crowding_permille", &CostModel::crowding}}};

/// It covers every other key, whatever their order and the white space.
std::string checksum_of(nlohmann::json file) {
  file.erase("checksum");
  const std::string text = file.dump();
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(8), ""));
}

/// A profile of the first release has no checksum, so nobody can tell whether it is still as it was measured.
std::string source_of(const support::JsonReader& file, const nlohmann::json& document) {
  const std::string origin = fmt::format("the {} back end on {}", file.text("backend"), file.text("cpu"));
  if (!file.has("checksum")) return "a stored profile of " + origin;
  return file.text("checksum") == checksum_of(document) ? "a stored calibration of " + origin
                                                        : "an edited profile, first made for " + origin;
}

}  // namespace

std::string to_profile_file(const engine::Operations& operations, Model model, const CostModel& costs,
                            const ProfileOrigin& origin) {
  nlohmann::ordered_json file{{"format", support::stored_format},
                              {"kind", profile_kind},
                              {"prime", core::prime_expression(operations.field().prime())},
                              {"model", to_string(model)},
                              {"backend", to_string(operations.backend())},
                              {"cpu", origin.cpu},
                              {"compiler", origin.compiler},
                              {"commit", origin.commit}};
  for (const auto& [key, member] : overheads) file[key] = costs.*member;
  file["fork_ps"] = costs.fork;
  for (const auto& [key, member] : crowdings) file[key] = costs.*member;
  for (const auto& [key, program] : operations.programs()) {
    file["operations_ps"][engine::operation_name(key.first, key.second)] = costs.of(key.first, key.second);
  }
  file["checksum"] = checksum_of(nlohmann::json::parse(support::json_text(file, -1)));
  return support::json_text(file, 1);
}

engine::Costs parse_profile_file(const std::string& text, const std::string& what,
                                 const engine::Operations& operations, Model model) {
  const nlohmann::json document = support::parse_stored_json(text, what);
  const support::JsonReader file(document, what, "make one with `esidh plan --calibrate --profile-out FILE`");
  file.expect(file.text("kind") == profile_kind, "kind", "\"profile\"");
  const std::string prime = core::prime_expression(operations.field().prime());
  file.expect(file.text("prime") == prime, "prime", prime + ", that of the plan");
  file.expect(file.has("model") ? file.text("model") == to_string(model) : model == Model::montgomery,
              "model", fmt::format("{}, that of the plan", to_string(model)));

  engine::Costs costs{engine::unpriced(operations), source_of(file, document)};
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
    const bool is_optional =
        engine::record_of(key.first).is_packed || key.first == strategies::Op::comb_merge;
    if (is_optional && !listed.has(name)) continue;
    // A small degree can do without its pieces, which the first release did not have.
    if (engine::record_of(key.first).degrees == engine::Degrees::large_steps &&
        key.second <= core::max_small_ell &&
        !listed.has(engine::operation_name(strategies::Op::resultant, key.second)))
      continue;
    const auto cost = listed.whole<Time>(name, max_cost);
    listed.expect(cost > 0, name, "above 0");
    costs.model.set(key.first, key.second, cost);
  }
  return costs;
}

}  // namespace esidh::protocol
