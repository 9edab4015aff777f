// The costs that the formulas' comments state, on fields with few and with many spare bits.

#include <gtest/gtest.h>

#include <string>

#include "core/compiler/tracer.hpp"
#include "core/curves/curve_programs.hpp"
#include "core/formulas/montgomery.hpp"
#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

/// Written like "1I + 4M + 3S".
std::string cost(const Program& program) {
  const FieldCounts& counts = program.counts();
  std::string text;
  for (const auto& [count, letter] : {std::pair{counts.invert, "I"}, {counts.mul, "M"}, {counts.sqr, "S"}}) {
    if (count > 0) text += (text.empty() ? "" : " + ") + std::to_string(count) + letter;
  }
  return text.empty() ? "free" : text;
}

class CostAtHeadroom : public testing::TestWithParam<int> {
 protected:
  const Field field{tightest_prime(2, GetParam(), 4), Backend::portable};
};

TEST_P(CostAtHeadroom, IsAsStatedForMultiplications) {
  for (const auto& [degree, anywhere, on_start] : {std::tuple{2, "4M + 2S", "3M + 2S"},
                                                   {3, "7M + 5S", "6M + 5S"},
                                                   {4, "8M + 4S", "6M + 4S"},
                                                   {5, "12M + 6S", "11M + 6S"}}) {
    const StepPrograms step(field, degree);
    EXPECT_EQ(cost(step.multiply), anywhere) << degree;
    EXPECT_EQ(cost(step.multiply_first), on_start) << degree;
  }
}

TEST_P(CostAtHeadroom, IsAsStatedForIsogenies) {
  for (const auto& [degree, construct, image, codomain] : {std::tuple{2, "free", "4M", "2S"},
                                                           {3, "free", "4M + 2S", "2M + 3S"},
                                                           {4, "1S", "6M + 2S", "3S"},
                                                           {5, "7M + 2S", "5M + 5S", "4M + 6S"}}) {
    const StepPrograms step(field, degree);
    EXPECT_EQ(cost(step.construct), construct) << degree;
    EXPECT_EQ(cost(step.evaluate), image) << degree;
    EXPECT_EQ(cost(step.codomain), codomain) << degree;
  }
  for (const int degree : {7, 11, 13, 17, 127}) {
    const FieldCounts image = StepPrograms(field, degree).evaluate.counts();
    EXPECT_NEAR(image.mul, 1.25 * (degree - 1), 1.5) << degree;
    EXPECT_EQ(image.sqr, 5) << degree;
  }
}

TEST_P(CostAtHeadroom, IsAsStatedAroundTheChains) {
  const CurvePrograms programs(field);
  EXPECT_EQ(cost(programs.normalise), "1I + 9M");
  EXPECT_EQ(cost(programs.ladder_double), "3M + 2S");
  EXPECT_EQ(cost(programs.ladder_add), "4M + 2S");
  EXPECT_EQ(cost(programs.comb_add), "8M + 2S");
  EXPECT_EQ(cost(programs.comb_merge), "12M + 2S");
  EXPECT_EQ(cost(programs.comb_finish), "6M + 2S");  // 1M more, less the 3M of Y and ZZZ.
  EXPECT_EQ(cost(programs.affine_riders), "1I + 9M");
  EXPECT_EQ(cost(programs.j_invariant), "1I + 4M + 3S");

  Tracer tracer(field);
  const auto in = [&](int index) { return tracer.input(0, index); };
  const Curve<Symbol> curve = curve_through(in(0), in(1), in(2), in(3));
  EXPECT_EQ(cost(tracer.compile({curve.a_plus, curve.a_minus, curve.c4})), "4M + 1S");
}

INSTANTIATE_TEST_SUITE_P(Each, CostAtHeadroom, testing::Values(4, 5, 8, 12, 16, 32, 256, 1 << 30),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace esidh::core
