// The compiled formulas, against the affine group law and Velu's formulas.

#include "core/curves/curve_programs.hpp"

#include <gtest/gtest.h>

#include <deque>

#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

/// A curve over one prime, with its points in random projective forms.
class CurveCase {
 public:
  explicit CurveCase(const mpz_class& p) : curve(reference::Curve::supersingular(p)), p_(p) {
    for (const Backend backend : backends()) fields.emplace_back(p, backend);
  }

  Number unit() { return random_unit(p_, dice); }

  Numbers projective(const reference::Point& point) {
    const Number z = unit();
    return point ? Numbers{point->x * z, z} : Numbers{z, {p_, 0}};
  }

  [[nodiscard]] Numbers curve_form(const Number& c) const {
    return {(curve.a + 2) * c, (curve.a + -2) * c, 4 * c};
  }

  [[nodiscard]] Numbers start_curve() const {
    Numbers both = curve_form(inverse(Number(p_, 4)));
    for (const Number& each : curve_form(inverse(curve.a + -2))) both.push_back(each);
    return both;
  }

  /// Of a subgroup without (0, 0).
  reference::Point kernel_generator(int degree) {
    while (true) {
      reference::Point generator = curve.point_of_order(degree, dice);
      if (degree % 2 == 1 || !curve.times(degree / 2, generator)->x.is_zero()) return generator;
    }
  }

  reference::Curve curve;
  std::deque<Field> fields;
  Dice dice;

 private:
  mpz_class p_;
};

/// With 2, 3, 8 and 30 spare bits, and with none.
Integers curve_primes(int degree) {
  return {tightest_prime(1, 4, 8 * degree), tightest_prime(2, 8, two_to(64) * degree),
          tightest_prime(2, 256, two_to(64) * degree), tightest_prime(2, 1 << 30, 8 * degree),
          tightest_prime(1, 1, 8 * degree)};
}

testing::AssertionResult has_x_of(const Numbers& got, const reference::Point& wanted) {
  const bool same =
      wanted ? !got[1].is_zero() && got[0] == wanted->x * got[1] : got[1].is_zero() && !got[0].is_zero();
  return testing::AssertionResult(same) << "got (" << got[0] << " : " << got[1] << ") modulo " << got[0].p;
}

class StepOfDegree : public testing::TestWithParam<int> {};

TEST_P(StepOfDegree, MultipliesAsTheGroupLawDoes) {
  const int degree = GetParam();
  for (const mpz_class& p : curve_primes(degree)) {
    CurveCase on(p);
    for (const reference::Point& point : {on.curve.random_point(on.dice), on.kernel_generator(degree)}) {
      const reference::Point multiple = on.curve.times(degree, point);
      for (const Field& field : on.fields) {
        const StepPrograms step(field, degree);
        const Numbers form = on.projective(point);
        EXPECT_TRUE(has_x_of(run(field, step.multiply, {form, on.curve_form(on.unit())}, "pc"), multiple));
        EXPECT_TRUE(has_x_of(run(field, step.multiply_first, {form, on.start_curve()}), multiple));
      }
    }
  }
}

TEST_P(StepOfDegree, IsVelusIsogeny) {
  const int degree = GetParam();
  for (const mpz_class& p : curve_primes(degree)) {
    SCOPED_TRACE(p.get_str());
    CurveCase on(p);
    const reference::Point generator = on.kernel_generator(degree);
    const reference::Velu velu(on.curve, generator);
    const reference::Point a = on.curve.random_point(on.dice);
    const reference::Point b = on.curve.random_point(on.dice);
    const reference::Point sum = on.curve.add(a, b);
    // The two models differ by x -> u x + r, which keeps this ratio.
    const auto ratio = [](const Number& x, const Number& y, const Number& z) { return (z - x) / (y - x); };
    const Number velu_ratio = ratio(velu.image_x(a), velu.image_x(b), velu.image_x(sum));

    for (const Field& field : on.fields) {
      const StepPrograms step(field, degree);
      const Numbers domain = on.curve_form(on.unit());
      const Numbers isogeny = run(field, step.construct, {on.projective(generator), domain}, "pcc");
      const Numbers next = run(field, step.codomain, {isogeny, domain}, "ccc");
      ASSERT_EQ(next[0] - next[1], next[2]);
      const reference::Curve codomain{2 * (next[0] + next[1]) / next[2]};
      ASSERT_EQ(codomain.j(), velu.codomain_j());

      const auto image = [&](const reference::Point& point) {
        return run(field, step.evaluate, {on.projective(point), isogeny}, "pc");
      };
      const auto image_x = [&](const reference::Point& point) {
        const Numbers mapped = image(point);
        return mapped[0] / mapped[1];
      };
      EXPECT_EQ(ratio(image_x(a), image_x(b), image_x(sum)), velu_ratio);
      const reference::Point image_a = codomain.lift(image_x(a));
      const reference::Point image_b = codomain.lift(image_x(b));
      ASSERT_TRUE(image_a && image_b) << "an image lies on the twist";
      EXPECT_TRUE(has_x_of(image(sum), codomain.add(image_a, image_b)) ||
                  has_x_of(image(sum), codomain.add(image_a, negated(image_b))));
      EXPECT_TRUE(has_x_of(image(on.curve.add(a, generator)), image_a));
      for (const int n : {1, 2, degree / 2, degree}) {
        EXPECT_TRUE(has_x_of(image(on.curve.times(n, generator)), std::nullopt)) << n << " times the kernel";
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, StepOfDegree, testing::Values(2, 3, 4, 5, 7, 11, 13, 17, 127),
                         testing::PrintToStringParamName());

TEST(CurvePrograms, DoubleAndAddAsTheGroupLawDoes) {
  for (const mpz_class& p : curve_primes(1)) {
    CurveCase on(p);
    const reference::Point a = on.curve.random_point(on.dice);
    const reference::Point b = on.curve.random_point(on.dice);
    const reference::Point sum = on.curve.add(a, b);
    const Numbers difference = on.projective(on.curve.add(a, negated(b)));
    const Number third = on.curve.a / Number(p, 3);
    const auto as_sum = [&](const reference::Point& point) {
      const Number z = on.unit();
      return Numbers{(point->x + third) * z * z, point->y * z * z * z, z * z, z * z * z};
    };
    const Numbers comb_a = as_sum(a);
    const Numbers comb_b = as_sum(b);
    const Numbers affine_b{b->x + third, b->y};
    for (const Field& field : on.fields) {
      const CurvePrograms programs(field);
      EXPECT_TRUE(has_x_of(run(field, programs.ladder_double, {on.projective(a), on.start_curve()}),
                           on.curve.add(a, a)));
      EXPECT_TRUE(
          has_x_of(run(field, programs.ladder_add, {on.projective(a), on.projective(b), difference}), sum));
      for (const Numbers& comb : {run(field, programs.comb_add, {comb_a, affine_b}),
                                  run(field, programs.comb_merge, {comb_a, comb_b})}) {
        EXPECT_EQ(comb[0] / comb[2], sum->x + third);
        EXPECT_EQ(comb[1] / comb[3], sum->y);
        EXPECT_EQ(square(comb[2]) * comb[2], square(comb[3]));
      }
      EXPECT_TRUE(has_x_of(run(field, programs.comb_finish, {comb_a, affine_b, {third}}), sum));
    }
  }
}

TEST(CurvePrograms, NormaliseCurvesKeysAndInvariants) {
  for (const mpz_class& p : curve_primes(1)) {
    CurveCase on(p);
    for (const Field& field : on.fields) {
      const CurvePrograms programs(field);
      EXPECT_EQ(run(field, programs.normalise, {on.curve_form(on.unit())}), on.start_curve());
      EXPECT_EQ(run(field, programs.j_invariant, {on.curve_form(on.unit())}, "c"), Numbers{on.curve.j()});
      Numbers xs;
      std::vector<Numbers> points;
      for (int i = 0; i < 3; ++i) {
        const reference::Point point = on.curve.random_point(on.dice);
        xs.push_back(point->x);
        points.push_back(on.projective(point));
      }
      EXPECT_EQ(run(field, programs.affine_riders, points), xs);
    }
  }
}

}  // namespace
}  // namespace esidh::core
