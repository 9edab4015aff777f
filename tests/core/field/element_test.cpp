#include "core/field/element.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <stdexcept>

#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

void for_each_sample_field(const std::function<void(const Field&)>& check) {
  for (const mpz_class& p : {mpz_class(431), tightest_prime(1, 1, 4), tightest_prime(2, 4, 8),
                             tightest_prime(3, 256, two_to(70)), tightest_prime(7, 1 << 14, two_to(216))}) {
    SCOPED_TRACE(p.get_str());
    for (const Backend backend : backends()) check(Field(p, backend));
  }
}

Number edge_number(const Field& field, Dice& dice) {
  const mpz_class& p = field.prime();
  return {p, edge_integer(field, p - 1, dice), edge_integer(field, p - 1, dice)};
}

std::vector<std::uint8_t> encoding(const Field& field, const Integers& parts) {
  std::vector<std::uint8_t> bytes(parts.size() * field.bytes());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    mpz_export(&bytes[i * field.bytes()], nullptr, -1, 1, 0, 0, parts[i].get_mpz_t());
  }
  return bytes;
}

TEST(Element, ComputesAsGmpDoesAndStaysBelowP) {
  for_each_sample_field([](const Field& field) {
    const auto expect = [&](const Fp2& got, const Number& wanted) {
      const Number form = wanted * Number(field.prime(), radix(field));
      Buffer limbs(field.fp2_limbs());
      got.store(limbs.data());
      EXPECT_EQ(limbs.integers(field.limbs()), (Integers{form.re, form.im}));
      EXPECT_EQ(number_of(got), wanted);
      EXPECT_EQ(got.is_zero_var(), wanted.is_zero());
    };
    Dice dice;
    for (int trial = 0; trial < 100 && !HasFailure(); ++trial) {
      const Number a = edge_number(field, dice);
      const Number b = trial % 10 == 0 ? a : edge_number(field, dice);
      const Fp2 x = element_of(field, a);
      const Fp2 y = element_of(field, b);
      expect(x + y, a + b);
      expect(x - y, a - b);
      expect(-x, -1 * a);
      expect(x * y, a * b);
      expect(square(x), a * a);
      expect(inverse(x), inverse(a));
      expect(inverse_var(x), inverse(a));
      expect(complex(real(x) * imaginary(y), inverse(real(y))),
             {a.p, a.re * b.im, inverse(Number(a.p, b.re)).re});
      EXPECT_EQ(x.equals_var(y), a == b);
    }
  });
}

TEST(Element, TakesIntegersOfAnySignAndSize) {
  const Field field(431, fp_asm::scalar_backend());
  EXPECT_EQ(to_gaussian_var(fp2_var(field, {-1, 431 * two_to(2000) + 5})), (Gaussian{430, 5}));
}

TEST(Element, InvertsEveryElementOfAToyFieldAndEveryPowerOfTwoOfALongOne) {
  const Field toy(431, fp_asm::scalar_backend());
  for (int a = 1; a < 431; ++a) EXPECT_EQ(a * to_gaussian_var(inverse(fp2_var(toy, {a, 0}))).real % 431, 1);
  const Field field(tightest_prime(12, 8, two_to(384)), fp_asm::scalar_backend());
  for (int bit = 0; bit < 765; ++bit) {
    const Number a = numbers_of(field, {two_to(bit), 0})[0];
    EXPECT_EQ(number_of(inverse(element_of(field, a))), inverse(a));
  }
}

TEST(SquareRoot, ExistsForExactlyTheSquaresOfAToyField) {
  for (const int p : {3, 7, 43}) {
    const Field field(p, fp_asm::scalar_backend());
    std::set<std::pair<int, int>> squares;
    for (int n = 0; n < p * p; ++n) {
      const Number a = square(Number(p, n % p, n / p));
      squares.emplace(a.re.get_si(), a.im.get_si());
    }
    for (int n = 0; n < p * p; ++n) {
      const Number a(p, n % p, n / p);
      const std::optional<Fp2> root = square_root_var(element_of(field, a));
      ASSERT_EQ(root.has_value(), squares.contains({n % p, n / p})) << a;
      ASSERT_TRUE(!root || square(number_of(*root)) == a) << a;
    }
  }
}

TEST(SquareRoot, IsFoundForRealImaginaryAndGeneralSquares) {
  for_each_sample_field([](const Field& field) {
    Dice dice;
    for (int trial = 0; trial < 8; ++trial) {
      const Number a = random_unit(field.prime(), dice);
      const mpz_class& p = a.p;
      // One of a and -a has no root in Fp.
      for (const Number& each : {Number(p, a.re), Number(p, -a.re), Number(p, 0, a.im), square(a)}) {
        EXPECT_EQ(square(number_of(square_root_var(element_of(field, each)).value())), each);
      }
      EXPECT_EQ(is_square_var(element_of(field, a)), root(a).has_value());
    }
  });
}

TEST(Encoding, IsLittleEndianAndBelowPForEveryFormAtRest) {
  for_each_sample_field([](const Field& field) {
    const mpz_class& p = field.prime();
    EXPECT_EQ(field.bytes(), mpz_sizeinbase(p.get_mpz_t(), 256));
    const mpz_class top = largest_below(field, Bounds::at_rest);
    Dice dice;
    for (int trial = 0; trial < 50; ++trial) {
      const Integers raw{trial == 0 ? p : edge_integer(field, top, dice), edge_integer(field, top, dice)};
      const Number a = numbers_of(field, raw)[0];
      std::vector<std::uint8_t> bytes(2 * field.bytes());
      field.encode(bytes.data(), Buffer(raw, field.limbs()).data(), 2);
      ASSERT_EQ(bytes, encoding(field, {a.re, a.im}));
      Buffer decoded(field.fp2_limbs());
      ASSERT_TRUE(field.decode_var(decoded.data(), bytes.data(), 2));
      ASSERT_EQ(decoded.integers(field.limbs()), (Integers{raw[0] % p, raw[1] % p}));
    }
  });
}

TEST(Encoding, RefusesPAndAboveInEitherPart) {
  for_each_sample_field([](const Field& field) {
    const auto accepts = [&](const Integers& parts) {
      return field.decode_var(Buffer(field.fp2_limbs()).data(), encoding(field, parts).data(), 2);
    };
    const mpz_class& p = field.prime();
    EXPECT_TRUE(accepts({p - 1, p - 1}));
    for (const mpz_class& bad : Integers{p, p + 1, two_to(8 * static_cast<int>(field.bytes())) - 1}) {
      EXPECT_FALSE(accepts({bad, 0}));
      EXPECT_FALSE(accepts({0, bad}));
    }
  });
}

TEST(Field, RefusesAModulusThatItsRoutinesCannotServe) {
  for (const mpz_class& p : Integers{-1, 0, 2, 13, two_to(4096) + 3}) {
    EXPECT_THROW(Field(p, Backend::portable), std::invalid_argument) << p;
  }
}

}  // namespace
}  // namespace esidh::core
