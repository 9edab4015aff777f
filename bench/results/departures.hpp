#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "esidh/options.hpp"
#include "protocol/chain_shape.hpp"

namespace esidh::protocol {
struct Overrides;
}  // namespace esidh::protocol
namespace esidh::support {
class JsonReader;
}  // namespace esidh::support

namespace esidh::bench {

/// The names of what a user replaced in a row or a plan. Each is empty for the default.
struct Departures {
  std::string strategy{};
  std::string without{};
  std::string costs{};
  std::string with{};  ///< It is "fallback" for a team that may fall back.

  /// Such as "graph + sike.txt without leads", for the schedule "graph".
  [[nodiscard]] std::string after(std::string schedule) const;
  /// The same after a comma, or nothing for the default schedule without departures.
  [[nodiscard]] std::string unless_default(Schedule schedule) const;
  /// Adds the keys of those that are not empty.
  void write(nlohmann::ordered_json& object) const;

  bool operator==(const Departures&) const = default;
};

Departures departures_of(const protocol::Overrides& overrides);
/// Throws Error.
Departures departures_in(const support::JsonReader& object);

/// A file has the keys of a chain's shape only in dimension two. Reading throws Error.
void write_shape(nlohmann::ordered_json& object, protocol::ChainShape shape);
protocol::ChainShape read_shape(const support::JsonReader& object);

}  // namespace esidh::bench
