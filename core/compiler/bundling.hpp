#pragma once

#include <vector>

#include "core/compiler/program.hpp"

namespace esidh::core {

/// A value of a formula: what makes it, and from which two earlier values.
struct Node {
  Opcode opcode;
  int a;  ///< For an input, this is the argument.
  int b;  ///< For an input, this is the index in that argument.

  auto operator<=>(const Node&) const = default;
};

/// Nodes that are computed by one call. If one of them is a product, it comes first, and the squares are
/// taken as products.
using Bundle = std::vector<int>;

/// Orders the `wanted` nodes so that independent products and squares share the form's lanes. Without lanes,
/// their order stays.
std::vector<Bundle> bundle_nodes(const std::vector<Node>& nodes, const std::vector<int>& wanted,
                                 const WorkingForm& form);

}  // namespace esidh::core
