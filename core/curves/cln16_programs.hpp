#pragma once

#include "core/compiler/program.hpp"
#include "core/formulas/forms.hpp"

namespace esidh::core {

/// The formulas of cln16.hpp and the ladder over Fp, in the terms of curve_programs.hpp. A ladder's state is
/// two points over Fp, and its constants are their difference's x and (A + 2C)/4C.
struct Cln16Programs {
  Cln16Programs(const Field& field, Form chain);

  Program first_evaluate;  ///< point, start curve -> point
  Program first_codomain;  ///< start curve -> start curve
  Program base_ladder;     ///< (R, S), constants -> ([2]R, R + S)
  Program base_kernel;     ///< ([m]P, [m + 1]P), constants -> the point P + [m]Q
  Program base_affine;     ///< (R, S) -> x(R)
};

}  // namespace esidh::core
