// What reads a secret: its digits, and the tables that they index.

#include <gtest/gtest.h>

#include <numeric>

#include "core/comb.hpp"
#include "core/curve_programs.hpp"
#include "core/secret_scalar.hpp"
#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

mpz_class raised(int base, int exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), base, exponent);
  return power;
}

std::vector<std::uint8_t> bytes_of(const mpz_class& n, std::size_t padding = 0) {
  std::vector<std::uint8_t> bytes(mpz_sizeinbase(n.get_mpz_t(), 256) + padding);
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, n.get_mpz_t());
  return bytes;
}

std::vector<std::vector<PrimePower>> sample_degrees() {
  return {{{2, 2}},  {{2, 64}},  {{2, 65}},           {{2, 1530}},          {{3, 1}},
          {{3, 40}}, {{3, 239}}, {{3, 119}, {5, 81}}, {{113, 1}, {127, 1}}, {{127, 219}}};
}

mpz_class product_of(const std::vector<PrimePower>& powers) {
  mpz_class product = 1;
  for (const auto& [ell, exponent] : powers) product *= raised(ell, exponent);
  return product;
}

void check_expansion(const SecretScalar& secret, const mpz_class& m, int ell, int length, Dice& dice) {
  for (int i = 0; i < length; ++i) ASSERT_EQ(secret.digits(ell, i, i + 1), m / raised(ell, i) % ell) << i;
  for (const int count : {0, 1, dice.roll(length), dice.roll(length), length}) {
    fp_asm::Limbs limbs;
    secret.residue(limbs, ell, count);
    mpz_class residue;
    mpz_import(residue.get_mpz_t(), limbs.size(), -1, sizeof(Limb), 0, 0, limbs.data());
    EXPECT_EQ(residue, m % raised(ell, count)) << count;
    // A window of five digits, which may reach below the lowest.
    EXPECT_EQ(secret.digits(ell, count - 5, count), m * raised(ell, 5) / raised(ell, count) % raised(ell, 5));
  }
}

TEST(SecretScalar, HasTheDigitsAndResiduesThatGmpFinds) {
  Dice dice;
  for (const auto& degree : sample_degrees()) {
    const mpz_class n = product_of(degree);
    SecretScalar secret(degree);
    ASSERT_EQ(secret.bits(), mpz_sizeinbase(mpz_class(n - 1).get_mpz_t(), 2));
    for (const mpz_class& m : Integers{n - 1, 0, 1, n / degree[0].ell, two_to(secret.bits() - 1) - 1,
                                       dice.below(n), dice.below(n)}) {
      SCOPED_TRACE(testing::Message() << m << " below " << n);
      secret.load(bytes_of(m));
      check_expansion(secret, m, 2, secret.bits(), dice);
      for (const auto& [ell, exponent] : degree) check_expansion(secret, m, ell, exponent, dice);
    }
  }
}

TEST(SecretScalar, IsInRangeOnlyBelowTheDegreeAtAnyLength) {
  for (const auto& degree : sample_degrees()) {
    const mpz_class n = product_of(degree);
    const SecretScalar secret(degree);
    EXPECT_TRUE(secret.in_range({}));
    for (const mpz_class& m :
         Integers{0, n - 1, n, n + 1, two_to(1599), two_to(1600), two_to(1663), two_to(9000)}) {
      for (const int padding : {0, 300}) EXPECT_EQ(secret.in_range(bytes_of(m, padding)), m < n) << m;
    }
  }
}

TEST(SecretScalar, ForgetsEveryDigitWhenCleared) {
  SecretScalar secret({{3, 3}, {5, 2}});
  secret.load(bytes_of(674));
  secret.clear();
  EXPECT_EQ(secret.digits(2, 0, 10) + secret.digits(3, 0, 3) + secret.digits(5, 0, 2), 0);
}

TEST(LookUp, CopiesExactlyTheChosenEntryOfAnyWidth) {
  for (std::size_t limbs = 4; limbs <= 4 * fp_asm::max_limbs; limbs += 4) {
    for (const std::size_t entries : {1, 2, 49, 127}) {
      std::vector<Limb> table(entries * limbs);
      std::iota(table.begin(), table.end(), Limb{0xfedc'ba98'7654'3210});
      for (std::size_t index = 0; index < entries; ++index) {
        Buffer out(limbs);
        look_up(out.data(), table.data(), entries, limbs, index);
        ASSERT_TRUE(std::equal(out.data(), out.data() + limbs, &table[index * limbs]))
            << limbs << ' ' << index;
      }
    }
  }
}

/// The x-coordinate that the comb's rows add up to.
Number comb_x(const Field& field, const CurvePrograms& programs, Comb& comb, Comb::Shape shape, int shift,
              const SecretScalar& secret) {
  const auto raw = [&](const Buffer& buffer) { return buffer.integers(field.limbs()); };
  Buffer start(field.fp2_limbs(comb_point_elements));
  comb.start_var(start.data(), shift);
  Numbers sum = numbers_of(field, raw(start));
  for (int row = shift / shape.width; row < shape.rows(); ++row) {
    Buffer entry(field.fp2_limbs(2));
    comb.entry(entry.data(), row, shift, secret);
    sum = run(field, row + 1 < shape.rows() ? programs.comb_add : programs.comb_finish,
              {sum, numbers_of(field, raw(entry)), {number_of(Fp2(field, comb.a_over_3()))}});
  }
  EXPECT_FALSE(sum[1].is_zero()) << "an addition met a special case";
  return sum[0] / sum[1];
}

void check_comb(const std::vector<PrimePower>& degree, Comb::Shape shape, int z_order) {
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
  const reference::Point z = curve.point_of_order(z_order, dice);

  for (const Backend backend : backends()) {
    const Field field(prime, backend);
    const CurvePrograms programs(field);
    const auto x_of = [&](const reference::Point& point) { return element_of(field, point.value().x); };
    Comb comb(curve_with(element_of(field, curve.a), one(field)),
              {x_of(p), x_of(q), x_of(curve.add(p, negated(q)))}, x_of(z), shape);
    SecretScalar secret(degree);
    reference::Point kernel = p;
    for (int m = 0; m < order; ++m, kernel = curve.add(kernel, q)) {
      secret.load(bytes_of(m));
      for (int shift = 0; shift < (degree.size() == 1 ? shape.digits : 1); ++shift) {
        ASSERT_EQ(comb_x(field, programs, comb, shape, shift, secret),
                  curve.times(raised(shape.ell, shift), kernel).value().x)
            << "order " << order << ", width " << shape.width << ", secret " << m << ", shift " << shift;
      }
    }
  }
}

TEST(Comb, GivesTheKernelMultipleForEverySecretAndShift) {
  for (const int width : {1, 2, 3, 5}) {
    for (const int z_order : {3, 25}) check_comb({{2, 4}}, {2, 4, width}, z_order);
  }
  for (const int width : {1, 2, 3}) {
    for (const int z_order : {2, 16}) check_comb({{3, 3}}, {3, 3, width}, z_order);
  }
  for (const int width : {1, 2}) check_comb({{5, 2}}, {5, 2, width}, 4);
  check_comb({{2, 2}}, {2, 2, 5}, 3);
  check_comb({{3, 1}}, {3, 1, 3}, 4);
}

TEST(Comb, GivesTheKernelForEverySecretOnABasisOfTwoPrimes) {
  check_comb({{3, 3}, {5, 2}}, {2, 10, 4}, 16);
  check_comb({{3, 1}, {5, 1}}, {2, 4, 5}, 2);
}

}  // namespace
}  // namespace esidh::core
