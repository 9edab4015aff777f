// A dual is right by its definition: after the isogeny, it gives the reference's [degree]P.

#include <map>
#include <numeric>

#include "esidh/esidh.h"
#include "tests/esidh/smooth_curve.hpp"
#include "tests/esidh/support.hpp"

namespace esidh {
namespace {

using enum Error::Kind;
using test::fails_with;

class Dual : public SmoothCurve {
 protected:
  void expect_dual(const Isogeny& phi, const Isogeny& dual, int degree) {
    EXPECT_EQ(decoded(dual.curve_a()), curve.a);
    EXPECT_EQ(decoded(dual.curve_b_var()), reference::Number(p, 1));
    EXPECT_TRUE(dual.image_x_var(dual.kernel_x()).empty());
    for (int trial = 0; trial < 4; ++trial) {
      const reference::Point point = curve.random_point(dice);
      const reference::Point multiple = curve.times(degree, point);
      EXPECT_EQ(decoded_point(dual.image_var(phi.image_var(encoded_point(point)))), multiple);
      if (multiple) {
        EXPECT_EQ(decoded(dual.image_x_var(phi.image_x_var(encoded(point->x)))), multiple->x);
      }
    }
  }
};

TEST_F(Dual, UndoesEveryKindOfDegreeWithAnyMakerOfThatDegree) {
  int holding_origin = 0;
  for (const int degree : {2, 3, 4, 8, 13, 64, 2 * 9, 4 * 9 * 5 * 7 * 11, 211, 2 * 3 * 211}) {
    SCOPED_TRACE(degree);
    IsogenyMaker maker(p.get_str(), std::to_string(degree), {.cores = 1});
    IsogenyMaker other(p.get_str(), std::to_string(degree),
                       test::team_of(2, Variant::automatic, Schedule::graph, Backend::portable));
    for (int trial = 0; trial < 4; ++trial) {
      const reference::Point kernel = curve.point_of_order(degree, dice);
      holding_origin += degree % 2 == 0 && curve.times(degree / 2, kernel)->x.is_zero() ? 1 : 0;
      const Isogeny phi = maker.make_var(encoded(curve.a), encoded(kernel->x));
      const Isogeny dual = (trial % 2 == 0 ? maker : other).dual_var(phi);
      expect_dual(phi, dual, degree);
      EXPECT_EQ(decoded(maker.dual_var(dual).kernel_x()), kernel->x);
    }
  }
  EXPECT_GT(holding_origin, 1);
}

TEST_F(Dual, IsRightOrRefusedOnEveryCurveOverASmallFieldAndNeverRefusedOnASupersingularOne) {
  size = 1;
  int ordinary_refused = 0;
  int right = 0;
  for (const int prime : {7, 11, 19}) {
    p = prime;
    std::map<int, IsogenyMaker> makers;
    for (int index = 0; index < prime * prime; ++index) {
      if (index == 2 || index == prime - 2) continue;
      curve = {{p, index % prime, index / prime}};
      bool supersingular = true;
      for (int trial = 0; trial < 40 && supersingular; ++trial)
        supersingular = !curve.times(prime + 1, curve.random_point(dice));
      for (int trial = 0; trial < (supersingular ? 20 : 6); ++trial) {
        const reference::Point point = curve.random_point(dice);
        const int order = static_cast<int>(curve.multiples(point).size()) + 1;
        const int degree = std::gcd(order, prime + 1);
        if (degree == 1) continue;
        SCOPED_TRACE(testing::Message() << prime << " " << index << " " << degree);
        IsogenyMaker& maker =
            makers.try_emplace(degree, p.get_str(), std::to_string(degree), Options{.cores = 1})
                .first->second;
        const Isogeny phi = maker.make_var(encoded(curve.a), encoded(curve.times(order / degree, point)->x));
        try {
          expect_dual(phi, maker.dual_var(phi), degree);
          ++right;
        } catch (const Error& error) {
          EXPECT_FALSE(supersingular) << error.what();
          EXPECT_EQ(error.kind(), refused) << error.what();
          ++ordinary_refused;
        }
      }
    }
  }
  EXPECT_GT(right, 200);
  EXPECT_GT(ordinary_refused, 200);
}

TEST_F(Dual, NeedsAMakerOfItsOwnPrimeAndDegree) {
  const Isogeny phi =
      IsogenyMaker(p.get_str(), "3").make_var(encoded(curve.a), encoded(curve.point_of_order(3, dice)->x));
  EXPECT_TRUE(
      fails_with(bad_input, "another prime or degree", [&] { IsogenyMaker("431", "3").dual_var(phi); }));
  EXPECT_TRUE(fails_with(bad_input, "another prime or degree",
                         [&] { IsogenyMaker(p.get_str(), "9").dual_var(phi); }));
}

TEST_F(Dual, InCOutlivesTheIsogenyAndItsMaker) {
  const Bytes a = encoded(curve.a);
  const Bytes kernel = encoded(curve.point_of_order(40, dice)->x);
  const reference::Point point = curve.random_point(dice);
  esidh_isogeny_maker* maker = nullptr;
  esidh_isogeny *phi = nullptr, *dual = nullptr;
  ASSERT_EQ(esidh_isogeny_maker_open(&maker, p.get_str().c_str(), "40", "cores=1"), ESIDH_OK);
  ASSERT_EQ(esidh_isogeny_make(&phi, maker, a.size(), a.data(), kernel.data()), ESIDH_OK);
  EXPECT_EQ(esidh_isogeny_dual(&dual, maker, nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_isogeny_dual(&dual, nullptr, phi), ESIDH_BAD_INPUT);
  ASSERT_EQ(esidh_isogeny_dual(&dual, maker, phi), ESIDH_OK);

  Bytes both(a.size());
  ASSERT_EQ(esidh_isogeny_kernel(phi, a.size(), both.data()), ESIDH_OK);
  EXPECT_EQ(both, kernel);
  both = encoded(point->x);
  std::ranges::copy(encoded(point->y), std::back_inserter(both));
  ASSERT_EQ(esidh_isogeny_map(phi, a.size(), 1, both.data(), both.data(), nullptr), ESIDH_OK);
  esidh_isogeny_close(phi);
  esidh_isogeny_maker_close(maker);
  ASSERT_EQ(esidh_isogeny_map(dual, a.size(), 1, both.data(), both.data(), nullptr), ESIDH_OK);
  esidh_isogeny_close(dual);
  const auto middle = both.begin() + std::ssize(a);
  EXPECT_EQ(decoded_point({{both.begin(), middle}, {middle, both.end()}}), curve.times(40, point));
}

}  // namespace
}  // namespace esidh
