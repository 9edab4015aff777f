#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "esidh/chain_batch.hpp"
#include "esidh/esidh.h"
#include "esidh/isogeny.hpp"
#include "tests/esidh/smooth_curve.hpp"

namespace esidh {
namespace {

using reference::Number;

class ChainCase : public SmoothCurve {
 protected:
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

  int model_changes = 0;
};

TEST_F(ChainCase, IsVelusIsogenyForEveryKindOfDegreeAndTeam) {
  for (const int degree : {2, 3, 4, 8, 13, 64, 2 * 9, 5 * 7, 8 * 9 * 5, 2 * 3 * 5 * 7, 211, 2 * 3 * 211}) {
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

TEST_F(ChainCase, AloneAndInABatchTakesAKernelWithTheOriginOnAnyCurve) {
  p = 31;
  size = 1;
  std::set<std::size_t> degrees;
  for (int trial = 0; trial < 400; ++trial) {
    curve = {{p, dice.roll(31), 1 + dice.roll(30)}};
    const reference::Point start = curve.random_point(dice);
    const std::size_t whole = curve.multiples(start).size() + 1;
    const std::size_t degree = std::gcd(whole, trial % 2 == 0 ? 960U : 12U);
    const reference::Point kernel = curve.times(whole / degree, start);
    if (degree % 2 != 0 || !curve.times(degree / 2, kernel)->x.is_zero()) continue;
    degrees.insert(degree);
    SCOPED_TRACE(degree);
    const std::vector points{curve.random_point(dice), curve.times(degree / 2, kernel), kernel};
    const std::vector xs{encoded(points[0]->x), encoded(points[1]->x), encoded(points[2]->x)};
    const std::string order = std::to_string(degree);
    const auto image =
        IsogenyChain("31", order, 3, {.cores = 1}).compute_var(encoded(curve.a), encoded(kernel->x), xs);
    EXPECT_EQ(reference::Curve{decoded(image.curve_a)}.j(), reference::Velu(curve, kernel).codomain_j());
    EXPECT_TRUE(image.changed_model && image.points[1].empty() && image.points[2].empty());
    // The objects' images are held against Velu's formulas on such curves too.
    const Isogeny phi =
        IsogenyMaker("31", order, {.cores = 1}).make_var(encoded(curve.a), encoded(kernel->x));
    EXPECT_EQ(image.points, phi.images_x_var(xs));

    Bytes codomain(2);
    Bytes images(6);
    Bytes neutral(3);
    const Bytes flat{xs[0][0], xs[0][1], xs[1][0], xs[1][1], xs[2][0], xs[2][1]};
    EXPECT_TRUE(ChainBatch("31", order, 3, {.cores = 1})
                    .compute_var(1, {encoded(curve.a), encoded(kernel->x), flat}, {codomain, images, neutral})
                    .empty());
    EXPECT_EQ(codomain, image.curve_a);
    EXPECT_EQ(neutral, (Bytes{image.points[0].empty(), 1, 1}));
    EXPECT_EQ(Bytes(images.begin(), images.begin() + (neutral[0] == 0 ? 2 : 0)), image.points[0]);
  }
  for (const std::size_t degree : {2, 4, 8, 12}) EXPECT_TRUE(degrees.contains(degree)) << degree;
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

TEST_F(ChainCase, InCGivesVelusIsogenyInPlaceAndFlagsThePointsOfTheKernel) {
  esidh_chain* chain = nullptr;
  ASSERT_EQ(esidh_chain_open(&chain, p.get_str().c_str(), "2^3*5", 4, "cores=1"), ESIDH_OK);
  ASSERT_EQ(esidh_chain_element_size(chain), 2 * size);
  const reference::Point kernel = curve.point_of_order(40, dice);
  const std::vector points{curve.random_point(dice), kernel, curve.random_point(dice),
                           curve.random_point(dice)};
  const Bytes kernel_x = encoded(kernel->x);
  Bytes a = encoded(curve.a);
  Bytes xs;
  for (const reference::Point& point : points) std::ranges::copy(encoded(point->x), std::back_inserter(xs));

  Bytes codomain(a.size(), 7);
  Bytes images(xs.size(), 7);
  Bytes flags(4, 7);
  EXPECT_EQ(esidh_chain_compute(chain, a.size(), a.data(), kernel_x.data(), xs.data(), codomain.data(),
                                images.data(), nullptr),
            ESIDH_OK);
  EXPECT_EQ(esidh_chain_compute(chain, a.size(), a.data(), kernel_x.data(), xs.data(), a.data(), xs.data(),
                                flags.data()),
            ESIDH_OK);
  esidh_chain_close(chain);

  const auto image = [&](std::size_t i) {
    return decoded({&images[2 * size * i], &images[2 * size * i] + 2 * size});
  };
  const reference::Velu velu(curve, kernel);
  EXPECT_EQ(reference::Curve{decoded(codomain)}.j(), velu.codomain_j());
  EXPECT_EQ(ratio(image(0), image(2), image(3)),
            ratio(velu.image_x(points[0]), velu.image_x(points[2]), velu.image_x(points[3])));
  EXPECT_EQ(image(1), Number(p, 0));
  EXPECT_EQ(flags, (Bytes{0, 1, 0, 0}));
  EXPECT_EQ(a, codomain);
  EXPECT_EQ(xs, images);
}

TEST(Chain, InCWritesNothingOnFailure) {
  esidh_chain* chain = nullptr;
  ASSERT_EQ(esidh_chain_open(&chain, "431", "2", 1, nullptr), ESIDH_OK);
  const Bytes six{6, 0, 0, 0};
  const Bytes zero(4, 0);
  const Bytes too_large(4, 0xff);
  Bytes out(9, 7);
  const auto compute = [&](esidh_chain* handle, std::size_t size, const std::uint8_t* a,
                           const std::uint8_t* kernel, const std::uint8_t* x) {
    return esidh_chain_compute(handle, size, a, kernel, x, out.data(), &out[4], &out[8]);
  };
  EXPECT_EQ(compute(chain, 4, six.data(), six.data(), six.data()), ESIDH_REFUSED);
  EXPECT_NE(std::string(esidh_last_error()).find("order"), std::string::npos);
  EXPECT_EQ(compute(chain, 4, six.data(), zero.data(), too_large.data()), ESIDH_REFUSED);
  EXPECT_EQ(compute(chain, 3, six.data(), zero.data(), six.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(compute(nullptr, 4, six.data(), zero.data(), six.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(compute(chain, 4, nullptr, zero.data(), six.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(compute(chain, 4, six.data(), nullptr, six.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(compute(chain, 4, six.data(), zero.data(), nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_chain_compute(chain, 4, six.data(), zero.data(), six.data(), nullptr, out.data(), nullptr),
            ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_chain_compute(chain, 4, six.data(), zero.data(), six.data(), out.data(), nullptr, nullptr),
            ESIDH_BAD_INPUT);
  EXPECT_EQ(out, Bytes(9, 7));
  esidh_chain_close(chain);

  ASSERT_EQ(esidh_chain_open(&chain, "431", "2", 0, "cores=1"), ESIDH_OK);
  EXPECT_EQ(esidh_chain_compute(chain, 4, six.data(), zero.data(), nullptr, out.data(), nullptr, nullptr),
            ESIDH_OK);
  esidh_chain_close(chain);

  EXPECT_EQ(esidh_chain_open(&chain, "435", "2", 0, nullptr), ESIDH_REFUSED);
  EXPECT_EQ(chain, nullptr);
  EXPECT_EQ(esidh_chain_open(&chain, "431", "2", 0, "variant=crt"), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_chain_open(&chain, "431", "2", 0, "compress=1"), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_chain_open(&chain, nullptr, "2", 0, nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_chain_open(&chain, "431", nullptr, 0, nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_chain_open(nullptr, "431", "2", 0, nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_chain_element_size(nullptr), 0U);
  esidh_chain_close(nullptr);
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
