#include "esidh/esidh.h"
#include "tests/esidh/smooth_curve.hpp"
#include "tests/esidh/support.hpp"

// Special points and real sizes are compared with the textbook and with PARI in tests/python.

namespace esidh {
namespace {

class CurvePoints : public SmoothCurve {
 protected:
  Bytes a = encoded(curve.a);
  reference::Point first = curve.point_of_order(211 * 64, dice);
  reference::Point second = curve.point_of_order(9 * 13, dice);
};

TEST_F(CurvePoints, TakeScalarsOfAnyLengthInOneCall) {
  const Curves curves(p.get_str());
  const Curves::Points ps(4, encoded_point(first));
  const Curves::Numbers ks{{}, {1}, {0, 1}, {7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}};
  Curves::Points wanted;
  for (const int k : {0, 1, 256, 7}) wanted.push_back(encoded_point(curve.times(k, first)));
  EXPECT_EQ(curves.multiply_var(a, ks, ps), wanted);
  EXPECT_EQ(curves.multiply_var(a, {{}}, {ps[0]}), Curves::Points(1));
  EXPECT_THROW((void)curves.multiply_var(a, ks, {ps[0]}), Error);
}

TEST_F(CurvePoints, InCMayOverwriteTheirInputsAndAreUntouchedByAFailure) {
  esidh_curves* curves = nullptr;
  ASSERT_EQ(esidh_curves_open(&curves, p.get_str().c_str()), ESIDH_OK);
  const std::size_t element = esidh_curves_element_size(curves);
  const auto flat = [&](std::initializer_list<reference::Point> points) {
    Bytes all;
    for (const reference::Point& point : points) {
      const CurvePoint own =
          point ? encoded_point(point) : CurvePoint{Bytes(element), test::to_bytes(1, element)};
      for (const Bytes& part : {own.x, own.y}) all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  };
  Bytes points = flat({first, second, {}});
  const Bytes ks{5, 9 * 13, 3};
  ASSERT_EQ(esidh_curves_multiply(curves, element, a.data(), 3, 1, ks.data(), points.data(), points.data()),
            ESIDH_OK);
  EXPECT_EQ(points, flat({curve.times(5, first), {}, {}}));

  Bytes x = encoded(second->x);
  ASSERT_EQ(esidh_curves_multiply_x(curves, element, a.data(), 1, 1, &ks[1], x.data(), x.data()), ESIDH_OK);
  EXPECT_EQ(x, Bytes(element, 0xFF));

  points.back() ^= 1;
  const Bytes before = points;
  EXPECT_EQ(esidh_curves_add(curves, element, a.data(), 3, points.data(), points.data(), points.data()),
            ESIDH_REFUSED);
  EXPECT_EQ(points, before);
  EXPECT_EQ(esidh_curves_add(curves, element + 1, a.data(), 0, nullptr, nullptr, nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_curves_add(curves, element, a.data(), 1, points.data(), nullptr, points.data()),
            ESIDH_BAD_INPUT);
  EXPECT_EQ(
      esidh_curves_add(curves, element, a.data(), SIZE_MAX, points.data(), points.data(), points.data()),
      ESIDH_BAD_INPUT);
  esidh_curves_close(curves);
}

}  // namespace
}  // namespace esidh
