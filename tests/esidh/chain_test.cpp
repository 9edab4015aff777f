#include <gtest/gtest.h>

#include "esidh/esidh.hpp"
#include "tests/core/reference.hpp"

namespace esidh {
namespace {

using reference::Number;

/// p + 1 = 2^5 * 3^2 * 5 * 7 * 11 * 13 * 2^64 * f, for the first f that makes p prime.
class ChainCase : public testing::Test {
 protected:
  static mpz_class find_prime() {
    const mpz_class step = mpz_class(32 * 9 * 5 * 7 * 11 * 13) << 64;
    mpz_class p = step - 1;
    while (mpz_probab_prime_p(p.get_mpz_t(), 25) == 0) p += step;
    return p;
  }

  [[nodiscard]] Bytes encoded(const Number& x) const {
    Bytes bytes(2 * size);
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, x.re.get_mpz_t());
    mpz_export(&bytes[size], nullptr, -1, 1, 0, 0, x.im.get_mpz_t());
    return bytes;
  }

  [[nodiscard]] Number decoded(const Bytes& bytes) const {
    mpz_class re;
    mpz_class im;
    mpz_import(re.get_mpz_t(), size, -1, 1, 0, 0, bytes.data());
    mpz_import(im.get_mpz_t(), size, -1, 1, 0, 0, &bytes.at(size));
    return {p, re, im};
  }

  /// Two models of a curve differ by x -> u x + r, which keeps this ratio.
  static Number ratio(const Number& x, const Number& y, const Number& z) { return (z - x) / (y - x); }

  void expect_velus_isogeny(IsogenyChain& chain, const reference::Point& kernel) {
    const std::vector points{curve.random_point(dice), curve.random_point(dice), curve.random_point(dice)};
    const auto image = chain.compute_var(
        encoded(curve.a), encoded(kernel->x),
        {encoded(points[0]->x), encoded(points[1]->x), encoded(points[2]->x), encoded(kernel->x)});
    const reference::Velu velu(curve, kernel);
    EXPECT_EQ(reference::Curve{decoded(image.curve_a)}.j(), velu.codomain_j());
    EXPECT_EQ(ratio(decoded(image.points[0]), decoded(image.points[1]), decoded(image.points[2])),
              ratio(velu.image_x(points[0]), velu.image_x(points[1]), velu.image_x(points[2])));
    EXPECT_TRUE(image.points[3].empty());
    model_changes += image.changed_model ? 1 : 0;
  }

  mpz_class p = find_prime();
  std::size_t size = (mpz_sizeinbase(p.get_mpz_t(), 2) + 7) / 8;
  reference::Curve curve = reference::Curve::supersingular(p);
  reference::Dice dice;
  int model_changes = 0;
};

TEST_F(ChainCase, IsVelusIsogenyForEveryKindOfDegreeAndTeam) {
  for (const int degree : {2, 3, 4, 8, 13, 64, 2 * 9, 5 * 7, 8 * 9 * 5, 2 * 3 * 5 * 7}) {
    for (const Options& options :
         {Options{.cores = 1}, Options{.cores = 3, .oversubscribe = true},
          Options{.cores = 2, .schedule = Schedule::per_curve, .oversubscribe = true},
          Options{.cores = 2, .schedule = Schedule::fork_join, .oversubscribe = true}}) {
      SCOPED_TRACE(degree);
      IsogenyChain chain(p.get_str(), std::to_string(degree), 4, options);
      for (int trial = 0; trial < 2; ++trial) expect_velus_isogeny(chain, curve.point_of_order(degree, dice));
      EXPECT_EQ(chain.threads_used(), options.cores);
    }
  }
  EXPECT_GT(model_changes, 3) << "kernels that hold (0, 0) were not tried";
}

TEST_F(ChainCase, RefusesAGeneratorOfAnyOtherOrder) {
  IsogenyChain chain(p.get_str(), "2^3*3^2*5", 0, {.cores = 2});
  for (const int order : {2, 4 * 9 * 5, 8 * 3 * 5, 8 * 9, 16 * 9 * 5, 8 * 9 * 5 * 7, 11}) {
    EXPECT_THROW(chain.compute_var(encoded(curve.a), encoded(curve.point_of_order(order, dice)->x), {}),
                 Error)
        << order;
  }
  const Bytes kernel = encoded(curve.point_of_order(8 * 9 * 5, dice)->x);
  EXPECT_NO_THROW(chain.compute_var(encoded(curve.a), kernel, {}));
  EXPECT_THROW(chain.compute_var(encoded({p, 2}), kernel, {}), Error);
  EXPECT_THROW(chain.compute_var(encoded(curve.a), kernel, {kernel}), Error);
  EXPECT_THROW(chain.compute_var(Bytes(2 * size, 0xff), kernel, {}), Error);
  EXPECT_THROW(chain.compute_var({}, kernel, {}), Error);
}

TEST(Chain, RefusesAPrimeOrADegreeThatItCannotHave) {
  EXPECT_THROW(IsogenyChain("2^4*3^2-1", "4", 0), Error);
  EXPECT_THROW(IsogenyChain("13", "2", 0), Error);
  EXPECT_THROW(IsogenyChain("431", "7", 0), Error);
  EXPECT_THROW(IsogenyChain("431", "1", 0), Error);
  EXPECT_THROW(IsogenyChain("431", "4", IsogenyChain::max_points + 1), Error);
}

}  // namespace
}  // namespace esidh
