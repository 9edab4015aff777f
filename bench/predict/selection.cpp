#include "bench/predict/selection.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::bench {
namespace {

/// The same set, with #number after as much of its name as leaves room for that.
Parameters numbered(const Parameters& set, int number) {
  const std::string suffix = fmt::format("#{}", number);
  const std::string& name = set.name();
  std::size_t kept = std::min(name.size(), support::max_name_bytes - suffix.size());
  while ((static_cast<unsigned char>(name[kept]) & 0xc0U) == 0x80U) --kept;  // A character stays whole.
  nlohmann::json file = nlohmann::json::parse(set.to_json());
  file["name"] = name.substr(0, kept) + suffix;
  return Parameters::from_json(file.dump());
}

}  // namespace

void add_set(std::vector<Parameters>& sets, const Parameters& set) {
  for (int number = 1;; ++number) {
    const Parameters named = number == 1 ? set : numbered(set, number);
    const auto namesake = std::ranges::find(sets, named.name(), &Parameters::name);
    if (namesake == sets.end()) return sets.push_back(named);
    if (namesake->to_json() == named.to_json()) return;
    if (std::ranges::count(Parameters::builtin_names(), set.name()) > 0) {
      support::fail_input(
          "two different parameter sets are named {}, like a built-in set; change \"name\" in the file",
          set.name());
    }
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
