#include "bench/results/departures.hpp"

#include <array>

#include "protocol/overrides.hpp"
#include "support/json_reader.hpp"

namespace esidh::bench {
namespace {

struct DepartureField {
  std::string Departures::* member;
  const char* key;
  const char* link;  ///< It stands before the value in a label.
};

constexpr std::array<DepartureField, 4> departure_fields{{{&Departures::strategy, "strategy", " + "},
                                                          {&Departures::without, "without", " without "},
                                                          {&Departures::costs, "planned_with", " at "},
                                                          {&Departures::with, "with", " with "}}};

}  // namespace

std::string Departures::after(std::string schedule) const {
  for (const auto& [member, key, link] : departure_fields) {
    if (!(this->*member).empty()) schedule.append(link).append(this->*member);
  }
  return schedule;
}

std::string Departures::unless_default(Schedule schedule) const {
  return schedule == Options{}.schedule && *this == Departures{}
             ? ""
             : ", " + after(std::string(to_string(schedule)));
}

void Departures::write(nlohmann::ordered_json& object) const {
  for (const auto& [member, key, link] : departure_fields) {
    if (!(this->*member).empty()) object[key] = this->*member;
  }
}

Departures departures_of(const protocol::Overrides& overrides) {
  return {overrides.strategy_name(), overrides.devices_off(), overrides.costs ? overrides.costs->name : ""};
}

Departures departures_in(const support::JsonReader& object) {
  Departures departures;
  for (const auto& [member, key, link] : departure_fields) {
    if (object.has(key)) departures.*member = object.text(key);
  }
  return departures;
}

void write_shape(nlohmann::ordered_json& object, protocol::ChainShape shape) {
  if (shape.dimension == 2) object.update({{"dimension", 2}, {"extra_torsion", shape.extra_torsion}});
}

protocol::ChainShape read_shape(const support::JsonReader& object) {
  if (!object.has("dimension")) return {};
  return {object.whole<int>("dimension", 2), object.flag("extra_torsion")};
}

}  // namespace esidh::bench
