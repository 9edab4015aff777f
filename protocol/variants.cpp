// The table of variants, as descriptions for the planner. Sections and figures are those of the eSIDH paper,
// where Bob's degree is rB rC, and his basis (S, T) is the sum of a basis (PB, QB) and a basis (PC, QC).

#include "protocol/variants.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/errors.hpp"

namespace esidh::protocol {
namespace {

using strategies::Kernel;
using strategies::Parts;
using strategies::SecretPoint;

constexpr Parts none = 0;
constexpr Parts b = 1;
constexpr Parts c = 2;

struct Recipe {
  std::vector<SecretPoint> points;  ///< Each is {basis, residue}.
  std::vector<Kernel> kernels;      ///< Each is {point, cofactor}.
};

struct VariantRecord {
  Variant id;
  std::string_view name;
  Recipe keygen;
  Recipe agreement;
};

std::vector<VariantRecord> variant_table() {
  // R = P + [m]Q is the kernel.
  const Recipe one_prime{{{b, b}}, {{0, none}}};
  // Figure 3: R = S + [m]T. The first kernel is [rC]R, and the second the image of R.
  const Recipe one_long_point{{{b | c, b | c}}, {{0, c}, {0, none}}};
  // Figure 4: RB = PB + [mB]QB is the first kernel, and the image of RC = PC + [mC]QC the second.
  const Recipe two_own_bases{{{b, b}, {c, c}}, {{0, none}, {1, none}}};
  // Equation 4, for when only S and T are known: [rC](S + [mB]T) and [rB](S + [mC]T).
  const Recipe two_short_points{{{b | c, b}, {b | c, c}}, {{0, c}, {1, b}}};
  return {
      {Variant::sidh, "sidh", one_prime, one_prime},
      {Variant::naive, "naive", one_long_point, one_long_point},         // Section 3.1.
      {Variant::parallel, "parallel", two_own_bases, two_short_points},  // Section 3.2.
      {Variant::crt, "crt", two_own_bases, one_long_point},              // Section 3.3: m is its mBC.
  };
}

}  // namespace

std::vector<support::Named<Variant>> variant_names() {
  std::vector<support::Named<Variant>> names;
  for (const VariantRecord& record : variant_table()) names.push_back({record.id, record.name});
  return names;
}

std::vector<Variant> variants_for(std::size_t primes) {
  std::vector<Variant> fitting;
  for (const VariantRecord& record : variant_table()) {
    if (record.keygen.kernels.size() == primes) fitting.push_back(record.id);
  }
  return fitting;
}

void require_fit(Variant variant, const Setting& setting) {
  const std::vector<Variant> fitting = variants_for(setting.parts(Role::bob).size());
  if (variant == Variant::automatic || std::ranges::count(fitting, variant) > 0) return;
  const auto name = [](Variant each) { return support::name_in(variant_names(), each); };
  std::vector<std::string_view> names(fitting.size());
  std::ranges::transform(fitting, names.begin(), name);
  support::fail_input("the variant {} does not fit a prime where Bob's degree is {}; use {}", name(variant),
                      core::Factored{setting.parts(Role::bob)}.to_string(), fmt::join(names, " or "));
}

strategies::PhaseSpec describe_phase(Variant variant, PhaseKind kind, const Setting& setting, Role role) {
  strategies::PhaseSpec spec{.start = strategies::Start::none, .side_ladder_bits = setting.ecdh_bits};
  if (kind == PhaseKind::ecdh) return spec;

  spec.parts = setting.parts(role);
  const std::vector<VariantRecord> table = variant_table();
  const VariantRecord& record =
      *std::ranges::find(table, role == Role::alice ? Variant::sidh : variant, &VariantRecord::id);
  const bool keygen = kind == PhaseKind::keygen;
  const Recipe& recipe = keygen ? record.keygen : record.agreement;
  spec.points = recipe.points;
  spec.kernels = recipe.kernels;
  spec.start = keygen ? strategies::Start::fixed_basis : strategies::Start::given_basis;
  spec.riders = keygen ? public_key_elements : 0;
  spec.finish = keygen ? strategies::Finish::affine_riders : strategies::Finish::j_invariant;
  // A compressed key gives a basis whose order still has the owner's degree in it.
  if (setting.compress && !keygen) spec.surplus = setting.parts(peer_of(role));
  if (setting.design == core::Design::cln16) {
    spec.base_field_kernel = keygen;
    spec.first_isogeny = role == Role::alice;
    if (spec.first_isogeny) spec.parts[0].exponent -= 2;
  }
  return spec;
}

}  // namespace esidh::protocol
