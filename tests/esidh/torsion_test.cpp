#include <set>

#include "esidh/esidh.h"
#include "tests/esidh/smooth_curve.hpp"
#include "tests/esidh/support.hpp"

// The values of the pairings are compared with PARI's in tests/python.

namespace esidh {
namespace {

class SmoothTorsion : public SmoothCurve {
 protected:
  [[nodiscard]] Bytes integer(int n) const { return test::to_bytes(n, 2 * size); }

  Bytes a = encoded(curve.a);
};

TEST_F(SmoothTorsion, FindsOrdersAndTheCoordinatesOfAnyPointInItsBasis) {
  for (const int order : {2, 3, 64, 9 * 5, 8 * 9 * 211}) {
    SCOPED_TRACE(order);
    const Torsion torsion(p.get_str(), std::to_string(order));
    const auto [first, second] = torsion.basis_var(a);
    EXPECT_EQ(curve.multiples(decoded_point(first)).size(), order - 1);
    EXPECT_EQ(Torsion(p.get_str()).order_var(a, second.x), integer(order));
    EXPECT_EQ(torsion.order_var(a, encoded(curve.point_of_order(7, dice)->x)), integer(0));
    for (const auto& [u, v] : {std::pair{0, 0}, {1, 1}, {dice.roll(order), dice.roll(order)}}) {
      const CurvePoint sum = encoded_point(
          curve.add(curve.times(u, decoded_point(first)), curve.times(v, decoded_point(second))));
      EXPECT_EQ(torsion.coordinates_var(a, sum, first, second), (std::array{integer(u), integer(v)}));
      EXPECT_EQ(torsion.logarithm_var(torsion.weil_pairing_var(a, first, sum),
                                      torsion.weil_pairing_var(a, first, second)),
                integer(v));
    }
  }
}

TEST_F(SmoothTorsion, FindsThePointsOfOrderTwoAsRoots) {
  const Bytes zero = integer(0), one = integer(1);
  const reference::Number other = curve.point_of_order(2, dice)->x;
  const std::vector<Bytes> roots = Torsion(p.get_str()).roots_var({zero, one, a, one});
  EXPECT_EQ(std::set(roots.begin(), roots.end()).size(), 3);
  EXPECT_EQ(std::ranges::count(roots, encoded(other)), 1);
  for (const Bytes& root : roots) EXPECT_TRUE(curve.cubic(decoded(root)).is_zero());
}

TEST_F(SmoothTorsion, InCTakesNullForTheNeutralElementAndWritesNothingOnFailure) {
  esidh_torsion* torsion = nullptr;
  EXPECT_EQ(esidh_torsion_open(&torsion, "431", "5"), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_torsion_open(&torsion, "433", nullptr), ESIDH_REFUSED);
  ASSERT_EQ(esidh_torsion_open(&torsion, p.get_str().c_str(), "12"), ESIDH_OK);
  const std::size_t width = esidh_torsion_element_size(torsion);
  ASSERT_EQ(width, a.size());
  Bytes first(2 * width), second(2 * width), value(width), other(width);
  ASSERT_EQ(esidh_torsion_basis(torsion, width, a.data(), first.data(), second.data()), ESIDH_OK);
  EXPECT_EQ(esidh_torsion_weil(torsion, width, a.data(), first.data(), nullptr, value.data()), ESIDH_OK);
  EXPECT_EQ(value, integer(1));

  EXPECT_EQ(esidh_torsion_coordinates(torsion, width, a.data(), nullptr, first.data(), first.data(),
                                      value.data(), other.data()),
            ESIDH_REFUSED);
  EXPECT_EQ(esidh_torsion_logarithm(torsion, width, a.data(), a.data(), value.data()), ESIDH_REFUSED);
  EXPECT_EQ(esidh_torsion_order(torsion, width + 1, a.data(), first.data(), value.data()), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_torsion_tate(torsion, width, nullptr, first.data(), second.data(), value.data()),
            ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_torsion_basis(torsion, width, a.data(), first.data(), nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(value, integer(1));
  esidh_torsion_close(torsion);
  esidh_torsion_close(nullptr);
}

}  // namespace
}  // namespace esidh
