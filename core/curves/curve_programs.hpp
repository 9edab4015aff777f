#pragma once

#include "core/compiler/program.hpp"
#include "core/formulas/forms.hpp"

// The curve formulas, compiled for one field. Each member says "arguments -> result", in runs of Fp2:
//
//   point        X, Z; or Y, Z where the model has it on the Edwards curve
//   tangent      X, its slope, Z, its slope
//   curve        A + 2C, A - 2C, 4C
//   start curve  two curves: the same one with 4C = 1 and with A - 2C = 1
//   isogeny      the constants that isogeny.hpp makes of a kernel, in the order of its members
//   comb point   X, Y, ZZ, ZZZ
//
// Curves, isogenies and Edwards points are within Bounds::of_constants(), and everything else is at rest.

namespace esidh::core {

inline constexpr int point_elements = 2;
inline constexpr int tangent_elements = 4;
inline constexpr int curve_elements = 3;
inline constexpr int comb_point_elements = 4;

/// point, curve or start curve -> [degree^times]point
Program multiplication_program(const Field& field, int degree, Form form, bool on_start_curve, int times = 1);

/// tangent, isogeny -> tangent, on Montgomery curves
Program tangent_program(const Field& field, int degree);

/// One step of a chain of isogenies of degree 2, 4 or an odd prime.
struct StepPrograms {
  StepPrograms() = default;
  StepPrograms(const Field& field, int degree, Forms forms = {});

  Program multiply;        ///< point, curve -> [degree]point
  Program multiply_first;  ///< point, start curve -> [degree]point
  Program construct;       ///< kernel point, curve (read above degree 4) -> isogeny
  Program codomain;        ///< isogeny, curve (read above degree 4) -> curve
  Program evaluate;        ///< point, isogeny -> point
};

/// What comes before and after the chains.
struct CurvePrograms {
  explicit CurvePrograms(const Field& field, Forms forms = {});

  Program normalise;      ///< curve -> start curve
  Program ladder_double;  ///< point, start curve -> point
  Program ladder_add;     ///< P, Q, P - Q -> P + Q. An Edwards ladder has its curve behind P.
  Program ladder_finish;  ///< A ladder's point -> a chain's. Empty where they have the same form.
  Program comb_add;       ///< comb point, (x, y) -> comb point
  Program comb_merge;     ///< two comb points -> comb point
  Program comb_finish;    ///< comb point, (x, y), A/3 -> point
  Program affine_riders;  ///< three points -> their three x
  Program j_invariant;    ///< curve -> j
};

}  // namespace esidh::core
