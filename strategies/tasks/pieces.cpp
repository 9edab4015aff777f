#include "strategies/tasks/pieces.hpp"

#include "core/numbers/kernel_layout.hpp"

namespace esidh::strategies {

int choose_formulas(CostModel& costs, int degree, int points) {
  const auto of = [&](Op op) { return costs.of(op, degree); };
  if (of(Op::resultant) == 0) return 0;

  const int shares = core::KernelLayout::for_degree(degree).shares;
  const Time construct =
      of(Op::baby_steps) + shares * (of(Op::giant_steps) + of(Op::giant_powers)) + of(Op::rest_steps);
  const Time evaluate = of(Op::polynomials) + shares * of(Op::resultant) + (shares - 1) * of(Op::merge) +
                        of(Op::evaluate_large);
  const Time codomain = of(Op::curve_polynomials) + shares * of(Op::curve_resultant) +
                        (shares - 1) * of(Op::curve_merge) + of(Op::codomain_large);
  const Time plain = of(Op::construct) + points * costs.in_pack(degree, costs.full_pack) + of(Op::codomain);
  if (of(Op::evaluate) > 0 && plain < construct + points * evaluate + codomain) return 0;

  costs.set(Op::construct, degree, construct);
  costs.set(Op::evaluate, degree, evaluate);
  costs.set(Op::evaluate_packed, degree, 0);
  costs.set(Op::codomain, degree, codomain);
  return shares;
}

}  // namespace esidh::strategies
