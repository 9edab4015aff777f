// What reads a secret: its digits, and the tables that they index.

#include <gtest/gtest.h>

#include <numeric>

#include "core/fp_asm/look_up.hpp"
#include "core/numbers/secret_scalar.hpp"
#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

std::vector<std::vector<PrimePower>> sample_degrees() {
  return {{{2, 2}},  {{2, 64}},  {{2, 65}},           {{2, 1530}},          {{3, 1}},
          {{3, 40}}, {{3, 239}}, {{3, 119}, {5, 81}}, {{113, 1}, {127, 1}}, {{127, 219}}};
}

void check_expansion(const SecretScalar& secret, const mpz_class& m, int ell, int length, Dice& dice) {
  for (int i = 0; i < length; ++i) ASSERT_EQ(secret.digits(ell, i, i + 1), m / raised(ell, i) % ell) << i;
  for (const int count : {0, 1, dice.roll(length), dice.roll(length), length}) {
    core::Limbs limbs;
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
  for (std::size_t limbs = 4; limbs <= 4 * core::max_limbs; limbs += 4) {
    for (const std::size_t entries : {1, 2, 49, 127}) {
      std::vector<Limb> table(entries * limbs);
      std::iota(table.begin(), table.end(), Limb{0xfedc'ba98'7654'3210});
      for (std::size_t index = 0; index < entries; ++index) {
        Buffer out(limbs);
        fp_asm::look_up(out.data(), table.data(), entries, limbs, index);
        ASSERT_TRUE(std::equal(out.data(), out.data() + limbs, &table[index * limbs]))
            << limbs << ' ' << index;
      }
    }
  }
}

}  // namespace
}  // namespace esidh::core
