#include "engine/operations/weights.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <set>

#include "engine/operations/builtin_costs.hpp"
#include "support/names.hpp"

namespace esidh::engine {
namespace {

using support::fail_input;
using support::in_quotes;

constexpr std::array<support::Named<double Weights::*>, 7> weight_names{{{&Weights::mul, "M"},
                                                                         {&Weights::sqr, "S"},
                                                                         {&Weights::add, "a"},
                                                                         {&Weights::invert, "I"},
                                                                         {&Weights::handoff, "handoff"},
                                                                         {&Weights::fetch, "fetch"},
                                                                         {&Weights::pack, "pack"}}};

/// Costs are integers, in which the dearest of M, S and a has this many digits after its first. Together with
/// the next limit, that keeps the sums over a plan far from overflowing.
constexpr int kept_digits = 5;
constexpr double widest_ratio = 1e4;

double dearest_of(const Weights& weights) { return std::max({weights.mul, weights.sqr, weights.add}); }

double read_weight(std::string_view name, std::string_view text) {
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size() ||
      !(value == 0 || (value >= 1e-12 && value <= 1e12)))
    fail_input("the cost {} cannot be {}; give 0 or a number from 1e-12 to 1e12, such as 0.8", name,
               in_quotes(text));
  return value;
}

}  // namespace

Weights Weights::parse(std::string_view text) {
  Weights weights;
  std::set<std::string_view> given;
  for (text = support::trimmed(text); !text.empty(); text = support::trimmed(text)) {
    const std::string_view item = text.substr(0, text.find(','));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos)
      fail_input("the cost {} has no name or no value; write costs like M=1,S=0.8,a=0.05", in_quotes(item));
    const std::string_view name = support::trimmed(item.substr(0, equals));
    const auto* const known =
        std::ranges::find(weight_names, support::lower_case(name),
                          [](const auto& each) { return support::lower_case(each.name); });
    if (known == weight_names.end())
      fail_input("unknown cost {}; choose from {}", in_quotes(name), support::listed(weight_names));
    if (!given.insert(known->name).second)
      fail_input("the cost {} is given twice; give it once", known->name);
    weights.*known->id = read_weight(known->name, support::trimmed(item.substr(equals + 1)));
  }
  if (!given.contains("S")) weights.sqr = weights.mul;
  if (weights.mul * widest_ratio <
          std::max({dearest_of(weights), weights.invert, weights.handoff, weights.fetch}) ||
      weights.mul == 0)
    fail_input("the cost M is 0, or another is over {} times as high; give costs in one unit", widest_ratio);
  if (weights.pack < 0.5 || weights.pack > 1)
    fail_input("the cost pack is a share of one evaluation, so it cannot be {}; give 0.5 to 1", weights.pack);
  return weights;
}

std::string Weights::to_string() const {
  std::string text;
  for (const auto& [member, name] : weight_names) {
    if (member == &Weights::mul || member == &Weights::sqr || this->*member != Weights{}.*member)
      text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, this->*member);
  }
  return text;
}

Costs weighted_costs(const Operations& operations, const Weights& weights) {
  const double scale = std::pow(10, kept_digits - std::floor(std::log10(dearest_of(weights))));
  const bool crosses_freely = weights.handoff == 0 && weights.fetch == 0;
  Costs costs{unpriced(operations),
              fmt::format("the counts of operations at {}{}", weights.to_string(),
                          crosses_freely ? ", with free crossings" : ""),
              weights.mul == 1 ? "M" : "units", scale};
  if (weights.pack == 1) costs.model.full_pack = 1;
  costs.model.pack_shares.clear();
  for (const auto& [key, program] : operations.programs()) {
    const core::FieldCounts& count = program.counts();
    // An operation in Fp2 takes three products in Fp, or two sums.
    const double arithmetic =
        program.over() == core::Over::fp
            ? (count.mul + count.sqr) * weights.mul / 3 + count.add * weights.add / 2
            : count.mul * weights.mul + count.sqr * weights.sqr + count.add * weights.add;
    const double share = record_of(key.first).is_packed ? weights.pack : 1;
    costs.model.set(key.first, key.second,
                    std::llround(scale * share * (arithmetic + count.invert * weights.invert)));
  }
  costs.model.handoff = std::llround(scale * weights.handoff);
  costs.model.fetch = std::llround(scale * weights.fetch);
  costs.model.fetch_shares.clear();
  return costs;
}

}  // namespace esidh::engine
