#include "strategies/bare_chain.hpp"

#include <algorithm>
#include <cmath>

namespace esidh::strategies {
namespace {

constexpr int any_prime = 3;

}  // namespace

BareChain::BareChain(int leaves, Time multiply, Time evaluate) {
  spec.parts = {{any_prime, leaves}};
  costs.set(Op::multiply_first, any_prime, multiply);
  costs.set(Op::multiply, any_prime, multiply);
  costs.set(Op::evaluate, any_prime, evaluate);
}

/// Until the first leaf is there, the multiplications that lead to it are all that can run. After it, the
/// rest of the work is at least that of the serial optimum, and each leaf comes an evaluation after the one
/// before.
Time BareChain::bound_for_any_tree(Time serial_optimum, double capacity) const {
  const Time later_leaves = run_of(spec.parts[0]).count - 1;
  const Time first_leaf = later_leaves * costs.of(Op::multiply, any_prime);
  const auto shared_out =
      static_cast<Time>(std::ceil(static_cast<double>(serial_optimum - first_leaf) / capacity));
  return first_leaf + std::max(shared_out, later_leaves * costs.of(Op::evaluate, any_prime));
}

}  // namespace esidh::strategies
