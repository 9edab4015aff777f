// The square-root Velu formulas, against the plain ones on textbook arithmetic.

#include "core/curves/large_programs.hpp"

#include <gtest/gtest.h>

#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

/// One isogeny, whose pieces run one after the other.
class InPieces {
 public:
  InPieces(const Field& field, int degree, const Numbers& kernel, Numbers domain)
      : field_(field), formulas_(field), programs_(formulas_, degree), domain_(std::move(domain)) {
    Numbers steps = babies_ = run(field, programs_.baby_steps, {kernel, domain_}, "pcp");
    for (int share = 0; share < programs_.layout.shares; ++share) {
      steps = run(field, programs_.giant_steps, {steps, domain_}, "pcp");
      powers_.push_back(run(field, programs_.giant_powers, {steps}));
    }
    rest_ = run(field, programs_.rest_steps, {kernel, domain_}, "pcp");
  }

  [[nodiscard]] Numbers image(const Numbers& point) const {
    const Numbers polynomials = run(field_, programs_.polynomials, {point, babies_});
    return run(field_, programs_.evaluate, {point, rest_, product(programs_.resultant, polynomials)});
  }

  [[nodiscard]] Numbers codomain() const {
    const Numbers polynomials = run(field_, programs_.curve_polynomials, {babies_});
    return run(field_, programs_.codomain, {rest_, domain_, product(programs_.curve_resultant, polynomials)},
               "pcpc");
  }

 private:
  [[nodiscard]] Numbers product(const Program& resultant, const Numbers& polynomials) const {
    Numbers all(2, Number(field_.prime(), 1));
    for (const Numbers& share : powers_)
      all = run(field_, programs_.merge, {all, run(field_, resultant, {share, polynomials})});
    return all;
  }

  const Field& field_;
  LargeFormulas formulas_;
  LargePrograms programs_;
  Numbers domain_;
  Numbers babies_;
  Numbers rest_;
  std::vector<Numbers> powers_;
};

/// Costello and Hisil's map and Renes's codomain, factor by factor.
void expect_plain_velu(int degree) {
  SCOPED_TRACE(degree);
  // Half of the fields have no bits to spare.
  const mpz_class p = tightest_prime(1, degree % 4 == 1 ? 4 : 1 << 20, 8 * degree);
  const reference::Curve curve = reference::Curve::supersingular(p);
  Dice dice;
  const reference::Point generator = curve.point_of_order(degree, dice);
  const Number x = random_unit(p, dice);
  Number image = x;
  Number product(p, 1);
  Number sum(p, 0);
  reference::Point multiple = generator;
  for (int n = 1; n <= degree / 2; ++n, multiple = curve.add(multiple, generator)) {
    image = image * square((x * multiple->x + -1) / (x - multiple->x));
    product = product * multiple->x;
    sum = sum + (inverse(multiple->x) - multiple->x);
  }
  const Number codomain_a = (6 * sum + curve.a) * square(product);

  const Field field(p, backends().back());
  const Number z = random_unit(p, dice);
  const InPieces isogeny(field, degree, {generator->x * z, z},
                         {(curve.a + 2) * x, (curve.a + -2) * x, 4 * x});
  const Numbers next = isogeny.codomain();
  EXPECT_EQ(2 * (next[0] + next[1]) / next[2], codomain_a);
  const Numbers mapped = isogeny.image({x * z, z});
  EXPECT_EQ(mapped[0] / mapped[1], image);
  for (const Numbers& neutral : {Numbers{multiple->x * z, z}, {generator->x, {p, 1}}, {z, {p, 0}}}) {
    const Numbers killed = isogeny.image(neutral);
    EXPECT_TRUE(killed[1].is_zero() && !killed[0].is_zero());
  }
}

TEST(LargePrograms, AgreeWithPlainVeluForEveryPrimeUpTo1000) {
  for (const int degree : primes_up_to(1000)) {
    if (degree > 2) expect_plain_velu(degree);
  }
}

TEST(LargePrograms, AgreeWithPlainVeluForTheLargestDegrees) {
  for (const int degree : {7901, 76667, 131071}) expect_plain_velu(degree);
}

TEST(KernelLayout, CoversHalfOfEveryKernelAndLeavesLittleRest) {
  for (const int degree : primes_up_to(max_ell)) {
    const auto [babies, shares, giants, rest] = KernelLayout::for_degree(degree);
    ASSERT_EQ(2 * babies * shares * giants + rest, degree / 2) << degree;
    ASSERT_TRUE(shares > 0 || degree < 11) << degree;
    ASSERT_LE(rest * rest, 4 * degree) << degree;
  }
}

}  // namespace
}  // namespace esidh::core
