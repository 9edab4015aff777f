#include <gtest/gtest.h>

#include <bit>
#include <cfenv>
#include <cmath>

#include "core/curves/formula_io.hpp"
#include "core/fp_asm/avx2/digits.hpp"
#include "core/fp_asm/cpu.hpp"
#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

using fp_asm::avx2::DigitBounds;
using Stored = std::vector<Limb>;

/// An element's digits, with what GMP makes of them.
class LaneRig {
 public:
  explicit LaneRig(const mpz_class& p)
      : field(p, Backend::avx2), digits_(fp_asm::avx2::digits_for(p)), m_(value_of(modulus().m_plus_1) - 1) {}

  [[nodiscard]] const fp_asm::avx2::Digits& modulus() const { return digits_; }

  /// With the digits, and the value, as large as the bound allows: of one sign, which makes the sums largest,
  /// or at random.
  Stored extreme(Bound bound, int pattern) {
    Stored digits(field.working_limbs());
    const double largest = std::floor(std::ldexp(bound, modulus().radix - 1));
    for (int part = 0; part < 2; ++part) {
      std::vector<double> own(modulus().count);
      const int sign = (pattern >> part & 1) != 0 ? -1 : 1;
      for (std::size_t j = 0; j < own.size(); ++j) {
        const mpz_class room =
            (m_ * static_cast<int>(bound * 64) / 64 - abs(value_of(own))) >> (modulus().radix * j);
        own[j] = std::min(largest, room.get_d()) * (pattern < 4 ? sign : dice_.roll(3) - 1);
        if (pattern > 5) own[j] = std::trunc(own[j] * dice_.roll(1 << 30) / (1 << 30));
        digits[2 * j + part] = std::bit_cast<Limb>(own[j]);
      }
    }
    return digits;
  }

  /// Expects the digits to be within the bound.
  [[nodiscard]] Number number(const Stored& digits, Bound bound) const {
    std::array<mpz_class, 2> parts;
    for (int part = 0; part < 2; ++part) {
      std::vector<double> own;
      for (std::size_t at = part; at < digits.size(); at += 2) {
        own.push_back(std::bit_cast<double>(digits[at]));
        EXPECT_TRUE(own.back() == std::trunc(own.back()) &&
                    std::abs(own.back()) <= std::ldexp(bound, modulus().radix - 1));
      }
      parts.at(part) = value_of(own);
      EXPECT_LE(abs(parts.at(part)) * 64, m_ * static_cast<int>(std::ceil(bound * 64)));
    }
    return Number(field.prime(), parts[0], parts[1]) /
           Number(field.prime(), two_to(modulus().radix * modulus().count));
  }

  const Field field;

 private:
  [[nodiscard]] mpz_class value_of(const std::vector<double>& digits) const {
    mpz_class value = 0;
    for (std::size_t j = digits.size(); j-- > 0;) value = (value << modulus().radix) + mpz_class(digits[j]);
    return value;
  }

  fp_asm::avx2::Digits digits_;
  mpz_class m_;
  Dice dice_;
};

class LaneRoutines : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!fp_asm::cpu_features().has_avx2_and_fma()) GTEST_SKIP() << "this CPU lacks AVX2 or FMA";
  }

  /// With no zero digit, with one, and with half of them zero.
  static Integers primes() {
    Integers all;
    for (const int twos : {2, 50, 32 * GetParam()}) {
      for (const int headroom : {1, 1 << 20}) {
        if (twos + 35 < 64 * GetParam()) all.push_back(tightest_prime(GetParam(), headroom, two_to(twos)));
      }
    }
    return all;
  }
};

TEST_P(LaneRoutines, MultiplyLikeGmpAtTheEdgeOfTheirBounds) {
  for (const mpz_class& p : primes()) {
    LaneRig rig(p);
    const WorkingForm& form = rig.field.form();
    const Bound bound = std::floor(64 * std::sqrt(DigitBounds::product_limit(rig.modulus()))) / 64;
    for (int count = 1; count <= form.width(); ++count) {
      for (int pattern = 0; pattern < 8; ++pattern) {
        std::vector<Stored> a, b, out;
        std::vector<fp_asm::Operands> operands;
        for (int i = 0; i < count; ++i) {
          a.push_back(rig.extreme(bound, (pattern + i) % 8));
          b.push_back(rig.extreme(bound, (pattern / 2 + 3 * i) % 8));
          operands.push_back({out.emplace_back(a[i].size()).data(), a[i].data(), b[i].data()});
        }
        form.routines().mul.at(count)(operands.data(), form);
        for (int i = 0; i < count; ++i)
          ASSERT_EQ(rig.number(out[i], DigitBounds::least), rig.number(a[i], bound) * rig.number(b[i], bound))
              << p;
        form.routines().sqr.at(count)(operands.data(), form);
        for (int i = 0; i < count; ++i)
          ASSERT_EQ(rig.number(out[i], DigitBounds::least), square(rig.number(a[i], bound))) << p;
      }
    }
  }
}

TEST_P(LaneRoutines, AddReduceAndConvertLikeGmp) {
  constexpr Bound half = DigitBounds::most / 2;
  for (const mpz_class& p : primes()) {
    LaneRig rig(p);
    const fp_asm::Arithmetic& linear = rig.field.form().routines().single;
    for (int pattern = 0; pattern < 8; ++pattern) {
      const Stored a = rig.extreme(half, pattern);
      const Stored b = rig.extreme(half, pattern % 2 == 0 ? pattern : 3 - pattern % 4);
      Stored out(a.size());
      for (const double sign : {1, -1}) {
        const Number wanted = rig.number(a, half) + static_cast<int>(sign) * rig.number(b, half);
        const auto k = std::bit_cast<Limb>(sign);
        linear.reduce(out.data(), a.data(), b.data(), &k, rig.field.routines());
        ASSERT_EQ(rig.number(out, DigitBounds::least), wanted) << p;
        (sign > 0 ? linear.add : linear.sub)(out.data(), a.data(), b.data(), nullptr, rig.field.routines());
        ASSERT_EQ(rig.number(out, DigitBounds::most), wanted) << p;
        ASSERT_EQ(number_of(element_from(rig.field, out.data())), wanted) << p;
        store(out.data(), element_of(rig.field, wanted));
        ASSERT_EQ(rig.number(out, DigitBounds::least), wanted) << p;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Limbs, LaneRoutines, ::testing::Range(1, 25));

/// The premises P1 to P3 of the argument in digits.hpp, which hold for any odd number. Choosing by P5 alone
/// would break P3 at six digits of 48 bits and at twelve of 47.
TEST(LaneDigits, MeetThePremisesOfExactnessAtEverySize) {
  Dice dice;
  for (int bits = 9; bits <= max_prime_bits; ++bits) {
    for (const int twos : {2, std::min(50, bits - 2), bits / 2}) {
      const mpz_class p =
          ((two_to(bits - twos - 1) + dice.below(two_to(bits - twos - 1))) | 1) * two_to(twos) - 1;
      const auto [r, n, z, m_plus_1, top_inverse] = fp_asm::avx2::digits_for(p);
      mpz_class m = -1;
      for (int j = 0; j < n; ++j) {
        ASSERT_LE(std::abs(m_plus_1[j]), j < z ? 0 : std::ldexp(1, r - 1)) << p;
        m += mpz_class(m_plus_1[j]) << (r * j);
      }
      ASSERT_TRUE(m % p == 0 && z >= 1 && r >= 30 && r <= 49 && n <= 54) << p;
      ASSERT_TRUE(two_to(7) * m <= two_to(r * n) && two_to(r * n) < two_to(r + 8) * m) << p;
      ASSERT_LE((3 * n - z) * two_to(r - 1), two_to(51)) << p;
    }
  }
}

TEST(LanePrograms, KeepTheirAnswersAndTheCallersRoundingMode) {
  if (!fp_asm::cpu_features().has_avx2_and_fma()) GTEST_SKIP() << "this CPU lacks AVX2 or FMA";
  LaneRig rig(tightest_prime(12, 8, two_to(388)));
  const Program program = compile(rig.field, [](Arguments in) {
    const Symbol a = in.a.element();
    const Symbol b = in.b.element();
    return Symbols{square(twice(twice(twice(twice(a)))) - b) * inverse(a + b) + a * b};
  });
  const Stored a = rig.extreme(DigitBounds::least, 0), b = rig.extreme(DigitBounds::least, 7);
  const Number x = rig.number(a, DigitBounds::least), y = rig.number(b, DigitBounds::least);
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO}) {
    Stored out(a.size()), scratch(program.scratch_limbs());
    std::fesetround(mode);
    program.run(out.data(), {a.data(), b.data()}, scratch.data());
    const volatile double tiny = 1e-30;
    const volatile double above_one = 1 + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(above_one > 1, mode == FE_UPWARD);
    EXPECT_EQ(rig.number(out, DigitBounds::least), square(16 * x - y) / (x + y) + x * y);
  }
}

}  // namespace
}  // namespace esidh::core
