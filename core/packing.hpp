#pragma once

#include <vector>

#include "core/lanes.hpp"
#include "core/program.hpp"

namespace esidh::core {

/// A step of a formula, with the earlier steps that it reads.
struct FormulaStep {
  Step step;
  int a;
  int b;
};

/// Steps that run as one call. If one of them is a product, it comes first, and the squares are taken as
/// products.
using Pack = std::vector<int>;

/// Orders the `wanted` steps so that independent products and squares share the lanes.
std::vector<Pack> pack_steps(const std::vector<FormulaStep>& steps, const std::vector<int>& wanted,
                             const Lanes& lanes);

}  // namespace esidh::core
