// The table of variants, as descriptions for the planner. Sections and figures are those of the eSIDH paper,
// where Bob's degree is rB rC, and his basis (S, T) is the sum of a basis (PB, QB) and a basis (PC, QC).
// Each recipe is for any number of primes, whose order it leaves to the planner.

#include "protocol/variants.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "protocol/key_check.hpp"
#include "support/errors.hpp"

namespace esidh::protocol {
namespace {

using strategies::first_parts;
using strategies::only;
using strategies::Parts;
using Degree = std::vector<core::PrimePower>;

/// Figure 3: R = S + [m]T, of which each kernel is a multiple. With one prime, this is SIDH.
Recipe one_long_point(const Degree& degree) {
  const Parts all = first_parts(degree.size());
  Recipe recipe{{{all, all}}, {}};
  for (std::size_t part = 0; part < degree.size(); ++part) recipe.kernels.push_back({0, all & ~only(part)});
  return recipe;
}

/// Figure 4: each kernel is RB = PB + [mB]QB, on the basis of its own part.
Recipe own_bases(const Degree& degree) {
  Recipe recipe;
  for (int part = 0; part < std::ssize(degree); ++part) {
    recipe.points.push_back({only(part), only(part)});
    recipe.kernels.push_back({part, {}});
  }
  return recipe;
}

/// Equation 4, for when only S and T are known: [rC](S + [mB]T) and [rB](S + [mC]T). With more primes, B and
/// C are the two halves of the degree. Shorter ladders would not pay, as each needs the whole cofactor
/// cleared.
Recipe two_short_points(const Degree& degree) {
  const auto bits_of = [&](const Parts& parts) {
    return strategies::residue_bits(strategies::chosen_from(degree, parts));
  };
  const Parts all = first_parts(degree.size());
  const auto imbalance = [&](std::size_t count) {
    return std::abs(2 * bits_of(first_parts(count)) - bits_of(all));
  };
  std::size_t half = 1;
  while (half + 1 < degree.size() && imbalance(half + 1) <= imbalance(half)) ++half;

  Recipe recipe{{{all, first_parts(half)}, {all, all & ~first_parts(half)}}, one_long_point(degree).kernels};
  for (std::size_t part = half; part < degree.size(); ++part) recipe.kernels[part].point = 1;
  return recipe;
}

struct BuiltinVariant {
  Variant id;
  std::string_view name;
  Recipe (*keygen)(const Degree&);
  Recipe (*agreement)(const Degree&);
};

constexpr std::array<BuiltinVariant, 4> variant_table{{
    {Variant::sidh, "sidh", one_long_point, one_long_point},
    {Variant::naive, "naive", one_long_point, one_long_point},     // Section 3.1.
    {Variant::parallel, "parallel", own_bases, two_short_points},  // Section 3.2.
    {Variant::crt, "crt", own_bases, one_long_point},              // Section 3.3: m is its mBC.
}};

Recipe recipe_of(Variant variant, bool keygen, const Degree& degree) {
  if (degree.size() == 1 || variant == Variant::custom) return one_long_point(degree);
  const BuiltinVariant& row = *std::ranges::find(variant_table, variant, &BuiltinVariant::id);
  return (keygen ? row.keygen : row.agreement)(degree);
}

}  // namespace

std::vector<support::Named<Variant>> variant_names() {
  std::vector<support::Named<Variant>> names;
  names.reserve(variant_table.size());
  for (const BuiltinVariant& row : variant_table) names.push_back({row.id, row.name});
  return names;
}

bool is_builtin_variant(std::string_view name) {
  const std::string lower = support::lower_case(name);
  return lower == "auto" || std::ranges::count(variant_table, lower, &BuiltinVariant::name) > 0;
}

std::vector<Variant> variants_for(std::size_t primes) {
  std::vector<Variant> fitting;
  for (const BuiltinVariant& row : variant_table) {
    if ((row.id == Variant::sidh) == (primes == 1)) fitting.push_back(row.id);
  }
  return fitting;
}

std::vector<Variant> promising_variants(std::size_t primes, int cores) {
  // With a generator for each prime, the evaluations grow with the square of their number. Only a large team
  // has cores to spare for that.
  const std::size_t most_generators = cores < 8 ? 8 : 32;
  return primes <= most_generators ? variants_for(primes) : std::vector{Variant::naive};
}

void require_fit(Variant variant, const Setting& setting) {
  const std::vector<Variant> fitting = variants_for(setting.most_primes());
  if (variant == Variant::automatic || std::ranges::count(fitting, variant) > 0) return;
  if (variant == Variant::custom)
    support::fail_input("the variant is custom, but there is no variant file; give one");
  const auto name = [](Variant each) { return support::name_in(variant_names(), each); };
  std::vector<std::string_view> names(fitting.size());
  std::ranges::transform(fitting, names.begin(), name);
  support::fail_input("the variant {} does not fit a prime where {}'s degree is {}; use {}", name(variant),
                      name_of(setting.with_most_primes()),
                      core::Factored{setting.parts(setting.with_most_primes())}.to_string(),
                      fmt::join(names, " or "));
}

strategies::PhaseSpec describe_phase(Variant variant, const VariantRecord* own, PhaseKind kind,
                                     const Setting& setting, Role role) {
  strategies::PhaseSpec spec{.start = strategies::Start::none};
  using strategies::Op;
  if (setting.ecdh_bits > 0) spec.side_ladder = {Op::base_ladder, Op::base_affine, setting.ecdh_bits};
  if (kind == PhaseKind::ecdh) return spec;

  const bool keygen = kind == PhaseKind::keygen;
  spec.parts = setting.parts(role);
  spec.is_free = variant != Variant::custom || role == Role::alice;
  const Recipe recipe = spec.is_free ? recipe_of(variant, keygen, spec.parts)
                        : keygen     ? own->keygen
                                     : own->agreement;
  spec.points = recipe.points;
  spec.kernels = recipe.kernels;
  if (!spec.is_free) spec = reordered(spec, own->order);
  spec.has_combs = setting.has_combs();
  spec.start = keygen ? strategies::Start::fixed_basis : strategies::Start::given_basis;
  spec.riders = keygen ? public_key_elements : 0;
  spec.finish = keygen ? strategies::Finish::affine_riders : strategies::Finish::j_invariant;
  // A compressed key gives a basis whose order still has the owner's degree in it.
  if (setting.compress && !keygen) spec.surplus = setting.parts(peer_of(role));
  if (const std::optional<KeyCheck> check = keygen ? std::nullopt : key_check_of(setting, role)) {
    for (const KeyCheck::SidePoint& point : check->points) spec.side_points.push_back(point.powers);
    spec.shows_kernel = check->by_kernel;
  }
  if (setting.design == core::Design::cln16) {
    if (keygen) spec.kernel_ladder = {Op::base_ladder, Op::base_kernel};
    if (role == Role::alice) {
      constexpr strategies::FixedStep four_isogeny{Op::first_evaluate, Op::first_codomain, 2};
      spec.fixed_step = four_isogeny;
      spec.parts[0].exponent -= four_isogeny.digits;
    }
  }
  return spec;
}

}  // namespace esidh::protocol
