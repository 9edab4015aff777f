#pragma once

#include <array>
#include <compare>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "esidh/parameters.hpp"

namespace esidh::support {
class JsonReader;
}

// A name does not tell which set was measured or planned, since anyone can give any name. Its numbers do.

namespace esidh::bench {

/// A set's prime and degrees, as expressions. A file of the first release has none.
struct SetNumbers {
  std::string prime;
  std::string alice_degree;  ///< Also that of a chain.
  std::string bob_degree;

  [[nodiscard]] bool are_known() const { return !prime.empty(); }
  /// Such as "degrees 2^216 and 3^137 on 2^216*3^137-1".
  [[nodiscard]] std::string text() const;
  std::strong_ordering operator<=>(const SetNumbers&) const = default;
};

SetNumbers numbers_of(const Parameters& set);
/// Reads those of a stored row or plan. Throws Error.
SetNumbers numbers_in(const support::JsonReader& entry);

/// The built-in set of this name, unless the numbers show that another set has borrowed the name.
std::optional<Parameters> builtin_set(const std::string& name, const SetNumbers& numbers);

/// The names and the numbers of the sets in one table.
using NamedSets = std::set<std::pair<std::string, SetNumbers>>;

/// Whether a table of these sets shows their degrees. It does if they differ, unless all the sets are built
/// in, whose names say their degrees.
bool shows_degrees(const NamedSets& sets);
inline constexpr std::array<const char*, 2> degree_headings{"Alice's degree", "Bob's degree"};

}  // namespace esidh::bench
