#pragma once

#include <span>

#include "strategies/tasks/op.hpp"

// The order of the pieces of a large isogeny, for whoever adds them to a graph or runs them at once.
// `apply(op, share, a, b, c)` does one piece, and gives what stands for its result.

namespace esidh::strategies {

/// A share's powers are the first input, so that a scheduler keeps their readers on the core that has them.
template <class Operand, class Apply>
Operand product_over_shares(std::span<const Operand> powers, Operand polynomials, Op resultant, Op merge,
                            Operand none, Apply apply) {
  Operand product = none;
  for (int share = 0; share < std::ssize(powers); ++share) {
    const Operand own = apply(resultant, share, powers[share], polynomials, none);
    product = share == 0 ? own : apply(merge, share, own, product, none);
  }
  return product;
}

/// The constants are the baby steps, each share's powers and the rest. `none` stands for an unused input.
template <class Operand, class Apply>
Operand evaluated_in_pieces(Operand point, std::span<const Operand> constants, Operand none, Apply apply) {
  const Operand polynomials = apply(Op::polynomials, 0, point, constants.front(), none);
  const Operand product = product_over_shares(constants.subspan(1, constants.size() - 2), polynomials,
                                              Op::resultant, Op::merge, none, apply);
  return apply(Op::evaluate_large, 0, point, constants.back(), product);
}

}  // namespace esidh::strategies
