#include <thread>

#include "esidh/esidh.h"
#include "tests/esidh/smooth_curve.hpp"
#include "tests/esidh/support.hpp"

namespace esidh {
namespace {

class KeptIsogeny : public SmoothCurve {
 protected:
  Isogeny made(int degree, const reference::Point& kernel, const Options& options = {.cores = 1}) {
    return IsogenyMaker(p.get_str(), std::to_string(degree), options)
        .make_var(encoded(curve.a), encoded(kernel->x));
  }

  /// The curve may be any, and its codomain a twist.
  void expect_velus(const Isogeny& phi, const reference::Point& kernel) {
    const reference::Velu velu(curve, kernel);
    const reference::Curve codomain{decoded(phi.curve_a())};
    EXPECT_EQ(codomain.j(), velu.codomain_j());
    // Velu's map is x + O(1/x), so ours is C times it, plus a constant.
    const reference::Number c = decoded(phi.leading_coefficient());
    std::optional<reference::Number> constant;
    for (int trial = 0; trial < 3; ++trial) {
      const reference::Point point = curve.random_point(dice);
      const reference::Point image = decoded_point(phi.image_var(encoded_point(point)));
      const Bytes x = phi.image_x_var(encoded(point->x));
      ASSERT_EQ(image.has_value(), !x.empty());
      if (!image) continue;
      EXPECT_EQ(image->x, decoded(x));
      EXPECT_EQ(decoded(phi.curve_b_var()) * square(image->y), codomain.cubic(image->x));
      const Isogeny::Slope slope = phi.slopes_var({encoded(point->x)})[0];
      EXPECT_EQ(c * square(point->y * decoded(slope.slope)), codomain.cubic(image->x));
      if (!constant) constant = image->x - c * velu.image_x(point);
      EXPECT_EQ(image->x, c * velu.image_x(point) + *constant);
    }
    EXPECT_TRUE(phi.image_x_var(encoded(kernel->x)).empty());
    EXPECT_TRUE(phi.image_var(encoded_point(kernel)).is_neutral());
    EXPECT_TRUE(phi.image_var({}).is_neutral());
  }
};

TEST_F(KeptIsogeny, IsVelusAndAHomomorphismForEveryKindOfDegreeAndTeam) {
  int holding_origin = 0;
  for (const int degree : {2, 3, 4, 8, 13, 64, 2 * 9, 5 * 7, 8 * 9 * 5, 211, 2 * 3 * 211}) {
    for (const int threads : {1, 3}) {
      SCOPED_TRACE(degree);
      const reference::Point kernel = curve.point_of_order(degree, dice);
      holding_origin += degree % 2 == 0 && curve.times(degree / 2, kernel)->x.is_zero() ? 1 : 0;
      const Isogeny phi = made(degree, kernel, test::team_of(threads));
      expect_velus(phi, kernel);

      ASSERT_EQ(decoded(phi.curve_b_var()), reference::Number(p, 1));
      const reference::Point first = curve.random_point(dice);
      const reference::Point second = curve.random_point(dice);
      const auto image = [&](const reference::Point& point) {
        return decoded_point(phi.image_var(encoded_point(point)));
      };
      EXPECT_EQ(image(curve.add(first, second)),
                reference::Curve{decoded(phi.curve_a())}.add(image(first), image(second)));
    }
  }
  EXPECT_GT(holding_origin, 1);
}

TEST_F(KeptIsogeny, TakesAnyKernelOfAnyCurveOverASmallField) {
  p = 19;
  size = 1;
  std::map<std::size_t, IsogenyMaker> makers;
  for (int trial = 0; trial < 300; ++trial) {
    curve = {{p, dice.roll(19), 1 + dice.roll(18)}};
    const reference::Point kernel = curve.times(1 + dice.roll(12), curve.random_point(dice));
    if (!kernel) continue;
    const std::size_t order = curve.multiples(kernel).size() + 1;
    SCOPED_TRACE(order);
    IsogenyMaker& maker =
        makers.try_emplace(order, "19", std::to_string(order), Options{.cores = 1}).first->second;
    expect_velus(maker.make_var(encoded(curve.a), encoded(kernel->x)), kernel);
  }
}

TEST_F(KeptIsogeny, GivesTheChainsResultsOnEveryBackEndForManyPointsAndFromManyThreads) {
  const reference::Point kernel = curve.point_of_order(8 * 5 * 211, dice);
  std::vector<Bytes> xs(37);
  for (Bytes& x : xs) x = encoded(reference::random_unit(p, dice));
  xs[20] = encoded(curve.times(5, kernel)->x);
  const auto expected = IsogenyChain(p.get_str(), "8*5*211", 37, {.cores = 1})
                            .compute_var(encoded(curve.a), encoded(kernel->x), xs);

  for (const Backend backend : {Backend::portable, Backend::adx, Backend::avx2, Backend::ifma}) {
    if (!test::cpu_runs(backend)) continue;
    const Isogeny phi = made(8 * 5 * 211, kernel, {.cores = 1, .backend = backend});
    EXPECT_EQ(phi.curve_a(), expected.curve_a);
    const auto evaluate = [&] {
      EXPECT_EQ(phi.images_x_var(xs), expected.points);
      const std::vector<Isogeny::Slope> slopes = phi.slopes_var(xs);
      for (std::size_t i = 0; i < xs.size(); ++i) EXPECT_EQ(slopes[i].value, expected.points[i]);
    };
    const std::jthread other(evaluate);
    evaluate();
  }
}

TEST_F(KeptIsogeny, NamesWhatItRefuses) {
  using enum Error::Kind;
  using test::fails_with;
  for (const int order : {2, 4 * 9, 8 * 3, 16 * 9, 8 * 9 * 7, 11}) {
    EXPECT_TRUE(fails_with(refused, "order is not 2.3.3.2", [&] {
      made(8 * 9, curve.point_of_order(order, dice));
    })) << order;
  }
  const Isogeny phi = made(3, curve.point_of_order(3, dice));
  const Bytes one = encoded({p, 1});
  EXPECT_TRUE(fails_with(refused, "not on the curve", [&] { static_cast<void>(phi.image_var({one, one})); }));
  EXPECT_TRUE(fails_with(refused, "0 bytes", [&] { static_cast<void>(phi.image_var({one, {}})); }));
  EXPECT_TRUE(
      fails_with(refused, "not below p", [&] { static_cast<void>(phi.image_x_var(Bytes(2 * size, 255))); }));
  EXPECT_TRUE(fails_with(refused, "singular",
                         [&] { IsogenyMaker(p.get_str(), "3").make_var(encoded({p, 2}), one); }));
  EXPECT_TRUE(fails_with(bad_input, "degree cannot be", [] { IsogenyMaker("431", "1"); }));
  EXPECT_TRUE(fails_with(bad_input, "degree cannot be", [] { IsogenyMaker("431", "2^30"); }));
  EXPECT_TRUE(
      fails_with(bad_input, "Montgomery", [] { IsogenyMaker("431", "2", {.model = Model::edwards}); }));
}

TEST_F(KeptIsogeny, InCOutlivesItsMakerWorksInPlaceAndWritesNothingOnFailure) {
  const reference::Point kernel = curve.point_of_order(40, dice);
  const reference::Point point = curve.random_point(dice);
  const Bytes a = encoded(curve.a);
  esidh_isogeny_maker* maker = nullptr;
  esidh_isogeny* phi = nullptr;
  ASSERT_EQ(esidh_isogeny_maker_open(&maker, p.get_str().c_str(), "40", "cores=1"), ESIDH_OK);
  ASSERT_EQ(esidh_isogeny_maker_element_size(maker), a.size());
  EXPECT_EQ(esidh_isogeny_make(&phi, maker, a.size(), a.data(), a.data()), ESIDH_REFUSED);
  EXPECT_EQ(esidh_isogeny_make(&phi, maker, a.size() - 1, a.data(), a.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_isogeny_make(&phi, nullptr, a.size(), a.data(), a.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(phi, nullptr);
  ASSERT_EQ(esidh_isogeny_make(&phi, maker, a.size(), a.data(), encoded(kernel->x).data()), ESIDH_OK);
  esidh_isogeny_maker_close(maker);

  Bytes codomain(a.size());
  ASSERT_EQ(esidh_isogeny_constants(phi, a.size(), codomain.data(), nullptr, nullptr), ESIDH_OK);
  EXPECT_EQ(reference::Curve{decoded(codomain)}.j(), reference::Velu(curve, kernel).codomain_j());

  Bytes points;
  for (const reference::Number& each : {point->x, point->y, kernel->x, kernel->y})
    std::ranges::copy(encoded(each), std::back_inserter(points));
  Bytes flags(2, 7);
  Bytes spoiled = points;
  spoiled[3 * a.size()] ^= 1;
  const Bytes before = points;
  EXPECT_EQ(esidh_isogeny_map(phi, a.size(), 2, spoiled.data(), points.data(), flags.data()), ESIDH_REFUSED);
  EXPECT_EQ(esidh_isogeny_evaluate(phi, a.size(), 2, nullptr, points.data(), flags.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_isogeny_slopes(nullptr, a.size(), 1, a.data(), points.data(), nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_isogeny_evaluate(phi, a.size(), 0, nullptr, nullptr, nullptr), ESIDH_OK);
  EXPECT_EQ(points, before);
  EXPECT_EQ(flags, Bytes(2, 7));

  ASSERT_EQ(esidh_isogeny_map(phi, a.size(), 2, points.data(), points.data(), flags.data()), ESIDH_OK);
  auto [expected, y] = made(40, kernel).image_var(encoded_point(point));
  std::ranges::copy(y, std::back_inserter(expected));
  expected.resize(points.size());
  EXPECT_EQ(points, expected);
  EXPECT_EQ(flags, (Bytes{0, 1}));
  esidh_isogeny_close(phi);
  esidh_isogeny_close(nullptr);
}

}  // namespace
}  // namespace esidh
