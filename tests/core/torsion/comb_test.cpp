#include "core/torsion/comb.hpp"

#include <gtest/gtest.h>

#include "core/curves/curve_programs.hpp"
#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

/// The x-coordinate that the comb's rows add up to.
Number comb_x(const Field& field, const CurvePrograms& programs, Comb& comb, Comb::Windows windows, int shift,
              const SecretScalar& secret) {
  const auto raw = [&](const Buffer& buffer) { return buffer.integers(field.limbs()); };
  Buffer start(field.fp2_limbs(comb_point_elements));
  comb.start_var(start.data(), shift);
  Numbers sum = numbers_of(field, raw(start));
  for (int row = shift / windows.width; row < windows.rows(); ++row) {
    Buffer entry(field.fp2_limbs(2));
    comb.entry(entry.data(), row, shift, secret);
    sum = run(field, row + 1 < windows.rows() ? programs.comb_add : programs.comb_finish,
              {sum, numbers_of(field, raw(entry)), {number_of(Fp2(field, comb.a_over_3()))}});
  }
  EXPECT_FALSE(sum[1].is_zero()) << "an addition met a special case";
  return sum[0] / sum[1];
}

void check_comb(const std::vector<PrimePower>& degree, Comb::Windows windows) {
  const mpz_class prime = 16 * 27 * 25 - 1;
  const auto order = static_cast<int>(product_of(degree).get_si());
  const auto curve = reference::Curve::supersingular(prime);
  Dice dice;
  const reference::Point p = curve.point_of_order(order, dice);
  reference::Point q;
  const auto meets_p = [&](const PrimePower& power) {
    const auto line = curve.multiples(curve.times(order / power.ell, p));
    return std::count(line.begin(), line.end(), curve.times(order / power.ell, q)) > 0;
  };
  while (!q || std::any_of(degree.begin(), degree.end(), meets_p)) q = curve.point_of_order(order, dice);

  for (const Backend backend : backends()) {
    const Field field(prime, backend);
    const CurvePrograms programs(field);
    const auto x_of = [&](const reference::Point& point) { return element_of(field, point.value().x); };
    Comb comb(curve_with(element_of(field, curve.a), one(field)),
              {x_of(p), x_of(q), x_of(curve.add(p, negated(q)))}, degree, windows);
    SecretScalar secret(degree);
    reference::Point kernel = p;
    for (int m = 0; m < order; ++m, kernel = curve.add(kernel, q)) {
      secret.load(bytes_of(m));
      for (int shift = 0; shift < (degree.size() == 1 ? windows.digits : 1); ++shift) {
        ASSERT_EQ(comb_x(field, programs, comb, windows, shift, secret),
                  curve.times(raised(windows.ell, shift), kernel).value().x)
            << "order " << order << ", width " << windows.width << ", secret " << m << ", shift " << shift;
      }
    }
  }
}

TEST(Comb, GivesTheKernelMultipleForEverySecretAndShift) {
  for (const int width : {1, 2, 3, 5}) {
    check_comb({{2, 4}}, {2, 4, width});
  }
  for (const int width : {1, 2, 3}) {
    check_comb({{3, 3}}, {3, 3, width});
  }
  for (const int width : {1, 2}) check_comb({{5, 2}}, {5, 2, width});
  check_comb({{2, 1}}, {2, 1, 3});
  check_comb({{2, 2}}, {2, 2, 5});
  check_comb({{3, 1}}, {3, 1, 3});
}

TEST(Comb, GivesTheKernelForEverySecretOnABasisOfTwoPrimes) {
  check_comb({{3, 3}, {5, 2}}, {2, 10, 4});
  check_comb({{2, 1}, {3, 1}}, {2, 3, 2});
  check_comb({{2, 2}, {5, 1}}, {2, 5, 3});
  check_comb({{3, 1}, {5, 1}}, {2, 4, 5});
}

}  // namespace
}  // namespace esidh::core
