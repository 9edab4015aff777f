#include "strategies/tasks/step_kinds.hpp"

#include <array>

namespace esidh::strategies {
namespace {

/// Any other degree is a prime, whose step has Velu's formulas.
constexpr std::array<StepKind, 5> special_kinds{{
    {.degree = 2},
    {.degree = 3},
    {.degree = 4, .digits = 2},
    {.degree = gluing_step, .reads_domain = true, .name = "gluing"},
    {.degree = theta_step, .reads_previous = true, .name = "theta"},
}};

}  // namespace

StepKind step_kind(int degree) {
  for (const StepKind& kind : special_kinds) {
    if (kind.degree == degree) return kind;
  }
  return {.degree = degree, .reads_domain = true};
}

StepRun run_of(PrimePower part, int dimension) {
  if (dimension == 2) return {part.exponent, gluing_step, theta_step};
  if (part.ell == 2) return {(part.exponent + 1) / 2, part.exponent % 2 == 1 ? 2 : 4, 4};
  return {part.exponent, part.ell, part.ell};
}

int digits_of(StepRun run, int steps) {
  return step_kind(run.first).digits + (steps - 1) * step_kind(run.main).digits;
}

}  // namespace esidh::strategies
