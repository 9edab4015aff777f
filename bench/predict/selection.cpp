#include "bench/predict/selection.hpp"

#include <algorithm>

#include "support/errors.hpp"

namespace esidh::bench {

void add_set(std::vector<Parameters>& sets, const Parameters& set) {
  const auto namesake = std::ranges::find(sets, set.name(), &Parameters::name);
  if (namesake == sets.end()) {
    sets.push_back(set);
  } else if (namesake->to_json() != set.to_json()) {
    support::fail_input("two different parameter sets are named {}; change \"name\" in one", set.name());
  }
}

std::vector<Variant> fitting_variants(const std::vector<Variant>& asked, const std::vector<Variant>& own) {
  if (own.size() == 1) return own;
  std::vector<Variant> fitting;
  for (const Variant variant : asked) {
    const bool fits = variant == Variant::automatic || std::ranges::count(own, variant) > 0;
    if (fits && std::ranges::count(fitting, variant) == 0) fitting.push_back(variant);
  }
  return fitting.empty() ? std::vector{Variant::automatic} : fitting;
}

void require_each_variant_fits(const std::vector<Parameters>& sets, const std::vector<Variant>& asked) {
  for (const Variant variant : asked) {
    const auto fits = [&](const Parameters& set) { return std::ranges::count(set.variants(), variant) > 0; };
    if (variant == Variant::automatic || std::ranges::any_of(sets, fits)) continue;
    support::fail_input(
        "variant {} fits none of these parameter sets; `esidh params list` shows which sets it fits",
        to_string(variant));
  }
}

}  // namespace esidh::bench
