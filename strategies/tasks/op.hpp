#pragma once

#include <cstdint>

namespace esidh::strategies {

/// The operations, each with what it reads and gives. engine/operations/operation_table.cpp describes them. A
/// task's degree names the kind of its step, or is its multiplier; for a comb, it is the base of the digits.
enum class Op : std::uint8_t {
  normalise,        ///< A given curve -> the start curve.
  ladder_double,    ///< [2^i]Q, the start curve -> [2^(i + 1)]Q.
  ladder_add,       ///< A ladder's two points, [2^i]Q -> its next two points.
  ladder_finish,    ///< A ladder's two points -> the one that is its result.
  comb_add,         ///< A comb's sum -> that sum with one more window.
  comb_merge,       ///< The sums of two branches of a comb -> their sum.
  comb_finish,      ///< A comb's sum -> that sum with the last window, and without y.
  multiply_first,   ///< A point, the start curve -> its multiple.
  multiply,         ///< A point, its curve -> its multiple.
  construct,        ///< A kernel's generator, above degree 4 its curve -> the isogeny.
  codomain,         ///< An isogeny, above degree 4 its domain -> the next curve.
  evaluate,         ///< A point, an isogeny -> the image.
  evaluate_packed,  ///< No task has it. It prices each evaluation of a full pack.
  first_evaluate,   ///< A point, the start curve -> its image under the fixed first isogeny.
  first_codomain,   ///< The start curve -> that isogeny's codomain, as a start curve.
  base_ladder,      ///< A ladder's two points over Fp, its constants -> its next two points.
  base_kernel,      ///< The same -> the secret point.
  base_affine,      ///< A ladder's two points over Fp -> the x of its result.
  affine_riders,    ///< Three points -> their x.
  j_invariant,      ///< A curve -> its j-invariant.
  // An isogeny of a large degree has these pieces in the place of construct, evaluate and codomain.
  baby_steps,         ///< A kernel's generator, its curve -> the baby steps.
  giant_steps,        ///< The baby steps or a share of the giant steps, the curve -> the next share.
  giant_powers,       ///< A share -> what the polynomials read of it.
  rest_steps,         ///< A kernel's generator, its curve -> the kernel's points that those steps leave out.
  polynomials,        ///< A point, the baby steps -> the point's polynomials.
  resultant,          ///< A share's powers, a point's polynomials -> the product of their values.
  merge,              ///< Two such products -> their product.
  evaluate_large,     ///< A point, the rest, the product over all shares -> the image.
  curve_polynomials,  ///< The baby steps -> the codomain's polynomials.
  curve_resultant,    ///< These two are as for a point.
  curve_merge,
  codomain_large,  ///< The rest, the domain, the product over all shares -> the next curve.
  count,
};

/// Whether it is an evaluation, or a piece of one.
constexpr bool evaluates(Op op) {
  return op == Op::evaluate || (op >= Op::polynomials && op <= Op::evaluate_large);
}

/// A pack is a *host* and its *guests*. This gives the operation of a host's guests, or Op::count if it has
/// none.
constexpr Op guest_of(Op host) {
  if (host == Op::evaluate || host == Op::multiply || host == Op::codomain) return Op::evaluate;
  if (host == Op::ladder_add) return Op::ladder_double;
  return host == Op::comb_add || host == Op::multiply_first ? host : Op::count;
}

}  // namespace esidh::strategies
