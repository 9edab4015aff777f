#include "bench/results/set_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/json_reader.hpp"

namespace esidh::bench {

std::string SetNumbers::text() const {
  return fmt::format("degrees {} and {} on {}", alice_degree, bob_degree, prime);
}

SetNumbers numbers_of(const Parameters& set) {
  return {set.prime(), set.degree(Role::alice), set.degree(Role::bob)};
}

SetNumbers numbers_in(const support::JsonReader& entry) {
  if (!entry.has("prime")) return {};
  return {entry.text("prime"), entry.text("alice_degree"), entry.text("bob_degree")};
}

std::optional<Parameters> builtin_set(const std::string& name, const SetNumbers& numbers) {
  // Any other name would be taken for a path.
  if (std::ranges::count(Parameters::builtin_names(), name) == 0) return std::nullopt;
  const Parameters set = Parameters::load(name);
  return !numbers.are_known() || numbers == numbers_of(set) ? std::optional(set) : std::nullopt;
}

bool shows_degrees(const NamedSets& sets) {
  std::set<std::pair<std::string, std::string>> degrees;
  for (const auto& [name, numbers] : sets) {
    if (numbers.are_known()) degrees.emplace(numbers.alice_degree, numbers.bob_degree);
  }
  return degrees.size() > 1 &&
         std::ranges::any_of(sets, [](const auto& set) { return !builtin_set(set.first, set.second); });
}

}  // namespace esidh::bench
