#pragma once

#include <string_view>

#include "core/numbers/integers.hpp"

// All that the planner knows of the steps of a chain. It does not know what a point or a curve holds.

namespace esidh::strategies {

using core::PrimePower;

/// One kind of step. Tasks and costs name it by a number, which they call its degree.
struct StepKind {
  int degree = 0;
  int digits = 1;               ///< It divides the order of a generator so many times by its prime.
  bool reads_domain = false;    ///< Its construction and its codomain read the curve that it starts from.
  bool reads_previous = false;  ///< Its construction reads the isogeny before it instead.
  std::string_view name{};      ///< It is empty where the degree is the name.
};

/// How one prime power of a chain's degree, which is a *part*, is cut into steps.
struct StepRun {
  int count = 0;
  int first = 0;  ///< The degree of the first step.
  int main = 0;   ///< That of all the others.

  [[nodiscard]] int degree_of(int step) const { return step == 0 ? first : main; }
};

// The (2,2)-isogenies have numbers that are the degree of no other step. The first starts on a product of
// curves.
inline constexpr int gluing_step = 6;
inline constexpr int theta_step = 8;

StepKind step_kind(int degree);
/// `dimension` is that of the varieties which the chain walks through.
StepRun run_of(PrimePower part, int dimension = 1);
/// The exponent of the order of a point that generates the kernel of the first `steps` steps.
int digits_of(StepRun run, int steps);

}  // namespace esidh::strategies
