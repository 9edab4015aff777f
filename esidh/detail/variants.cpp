// The protocols, as descriptions for the planner. Sections and figures are those of the eSIDH paper, where
// Bob's degree is rB rC, and his basis (S, T) is the sum of a basis (PB, QB) and a basis (PC, QC).

#include "esidh/detail/variants.hpp"

#include <algorithm>
#include <utility>

#include "esidh/detail/parameter_file.hpp"

namespace esidh::detail {
namespace {

using strategies::Kernel;
using strategies::Parts;
using strategies::SecretPoint;

constexpr Parts none = 0;
constexpr Parts b = 1;
constexpr Parts c = 2;

struct Recipe {
  std::vector<SecretPoint> points;  ///< {basis, residue}.
  std::vector<Kernel> kernels;      ///< {point, cofactor}.
};

struct Protocol {
  Variant variant;
  Recipe keygen;
  Recipe agreement;
};

std::vector<Protocol> protocols() {
  // R = P + [m]Q is the kernel.
  const Recipe one_prime{{{b, b}}, {{0, none}}};
  // Figure 3: R = S + [m]T. The first kernel is [rC]R, and the second the image of R.
  const Recipe one_long_point{{{b | c, b | c}}, {{0, c}, {0, none}}};
  // Figure 4: RB = PB + [mB]QB is the first kernel, and the image of RC = PC + [mC]QC the second.
  const Recipe two_own_bases{{{b, b}, {c, c}}, {{0, none}, {1, none}}};
  // Equation 4, for when only S and T are known: [rC](S + [mB]T) and [rB](S + [mC]T).
  const Recipe two_short_points{{{b | c, b}, {b | c, c}}, {{0, c}, {1, b}}};
  return {
      {Variant::sidh, one_prime, one_prime},
      {Variant::naive, one_long_point, one_long_point},      // Section 3.1.
      {Variant::parallel, two_own_bases, two_short_points},  // Section 3.2.
      {Variant::crt, two_own_bases, one_long_point},         // Section 3.3: m is its mBC.
  };
}

}  // namespace

std::vector<Variant> variants_for(std::size_t primes) {
  std::vector<Variant> fitting;
  for (const Protocol& each : protocols()) {
    if (each.keygen.kernels.size() == primes) fitting.push_back(each.variant);
  }
  return fitting;
}

strategies::PhaseSpec describe_phase(Variant variant, strategies::PhaseKind kind, const Shape& shape,
                                     Role role) {
  if (kind == strategies::PhaseKind::ecdh)
    return {.kind = kind, .parts = {}, .points = {}, .kernels = {}, .ecdh_bits = shape.ecdh_bits};
  std::vector<strategies::Part> parts = shape.parts(role);
  if (parts.size() == 1) variant = Variant::sidh;
  const std::vector<Protocol> all = protocols();
  const Protocol& found =
      *std::find_if(all.begin(), all.end(), [&](const Protocol& each) { return each.variant == variant; });
  const Recipe& recipe = kind == strategies::PhaseKind::keygen ? found.keygen : found.agreement;
  strategies::PhaseSpec spec{kind, std::move(parts), recipe.points, recipe.kernels};
  spec.ecdh_bits = shape.ecdh_bits;
  if (shape.compress && kind == strategies::PhaseKind::agreement) spec.surplus = shape.parts(peer_of(role));
  if (shape.design == core::Design::cln16) {
    spec.base_field_kernel = kind == strategies::PhaseKind::keygen;
    spec.first_isogeny = role == Role::alice;
    if (spec.first_isogeny) spec.parts[0].exponent -= 2;
  }
  return spec;
}

strategies::PhaseSpec describe_chain(std::vector<strategies::Part> parts, int riders) {
  return {strategies::PhaseKind::chain, std::move(parts), {}, {}, riders};
}

}  // namespace esidh::detail
