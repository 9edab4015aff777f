#include "core/torsion/basis.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/torsion/basis_proof.hpp"
#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

class ToyCurve : public testing::Test {
 protected:
  static constexpr int exponent = 16 * 27 * 25;

  [[nodiscard]] Fp2 x_of(const reference::Point& point) const { return element_of(field, point.value().x); }

  [[nodiscard]] Basis basis_of(const reference::Point& p, const reference::Point& q) const {
    return {x_of(p), x_of(q), x_of(curve.add(p, negated(q)))};
  }

  /// Words from the message for each defect that the pair has.
  [[nodiscard]] std::set<std::string> defects(const reference::Point& p, const reference::Point& q,
                                              const std::vector<PrimePower>& order, int n) const {
    std::set<std::string> found;
    for (const auto& [name, point] : {std::pair{"P", p}, {"Q", q}}) {
      if (curve.times(n, point)) found.insert(std::string(name) + " does not divide");
      for (const PrimePower& power : order) {
        if (!curve.times(n / power.ell, point)) found.insert(std::string(name) + " is short");
      }
    }
    for (const PrimePower& power : order) {
      const auto line = curve.multiples(curve.times(n / power.ell, p));
      const reference::Point low = curve.times(n / power.ell, q);
      if (std::count(line.begin(), line.end(), low) > 0) found.insert("dependent");
      if (power.ell == 2 && low && !low->x.is_zero()) found.insert("above");
    }
    return found;
  }

  const Field field{exponent - 1, fp_asm::scalar_backend()};
  const reference::Curve curve = reference::Curve::supersingular(exponent - 1);
  const Curve<Fp2> model = curve_with(element_of(field, curve.a), one(field));
  Dice dice;
};

TEST_F(ToyCurve, MultipliesAnyPointByAnyNumber) {
  const reference::Point origin = curve.lift({field.prime(), 0});
  for (const reference::Point& point : {reference::Point(), origin, curve.lift({field.prime(), 1}),
                                        curve.point_of_order(10, dice), curve.random_point(dice)}) {
    const XPoint<Fp2> start = point ? point_at(x_of(point)) : XPoint<Fp2>{one(field), Fp2(field)};
    for (int n = 0; n <= 60; ++n) {
      const reference::Point wanted = curve.times(n, point);
      std::vector<XPoint<Fp2>> results{multiplied_var(start, n, model)};
      if (n > 0) results.push_back(multiplied_var(start, factor_small(n, 60).powers, model));
      for (const auto& [x, z] : results) {
        ASSERT_EQ(z.is_zero_var(), !wanted) << n;
        ASSERT_TRUE(wanted ? number_of(x) / number_of(z) == wanted->x : !x.is_zero_var()) << n;
      }
    }
  }
}

TEST_F(ToyCurve, IsRecoveredFromThreeCoordinatesAndFromTheirMultiples) {
  const reference::Point p = curve.point_of_order(675, dice);
  const reference::Point q = curve.point_of_order(400, dice);
  EXPECT_EQ(number_of(coefficient(curve_of(basis_of(p, q)))), curve.a);
  const Basis got = multiplied_var(basis_of(p, q), std::vector<PrimePower>{{3, 2}, {5, 1}}, model);
  const Basis wanted = basis_of(curve.times(45, p), curve.times(45, q));
  EXPECT_TRUE(got.xp.equals_var(wanted.xp) && got.xq.equals_var(wanted.xq) && got.xpq.equals_var(wanted.xpq));
}

TEST_F(ToyCurve, AcceptsExactlyTheBasesAndNamesATrueDefectOfOtherPairs) {
  std::map<std::string, int> verdicts;
  for (const std::vector<PrimePower>& order :
       {std::vector<PrimePower>{{2, 2}}, {{2, 3}}, {{3, 2}}, {{5, 1}}, {{3, 2}, {5, 1}}}) {
    const auto n = static_cast<int>(Factored{order}.value().get_si());
    for (int trial = 0; trial < 80; ++trial) {
      const auto pick = [&] {
        const int excess = dice.roll(8) == 0 ? order[dice.roll(order.size())].ell : 1;
        return curve.times(exponent / n / excess, curve.random_point(dice));
      };
      const reference::Point p = pick();
      const reference::Point q = pick();
      if (!p || !q || p == q) continue;
      const std::set<std::string> wanted = defects(p, q, order, n);
      const std::optional<std::string> got = basis_defect_var(basis_of(p, q), order, model);
      ASSERT_EQ(got.has_value(), !wanted.empty()) << got.value_or("accepted");
      const auto named = std::find_if(wanted.begin(), wanted.end(), [&](const std::string& words) {
        return got->find(words) != std::string::npos;
      });
      ASSERT_TRUE(!got || named != wanted.end()) << *got;
      ++verdicts[got ? *named : "sound"];
    }
  }
  EXPECT_EQ(verdicts.size(), 7) << "not every verdict was met: " << testing::PrintToString(verdicts);
}

TEST_F(ToyCurve, ThePairingProvesExactlyTheBases) {
  const StartCurve start(model);
  for (const std::vector<PrimePower>& order : {std::vector<PrimePower>{{2, 3}},
                                               {{5, 1}},
                                               {{3, 2}, {5, 1}},
                                               {{2, 1}, {3, 1}},
                                               {{2, 2}, {3, 2}, {5, 1}}}) {
    const auto n = static_cast<int>(Factored{order}.value().get_si());
    BasisProof proof(field, order);
    std::array<int, 2> verdicts{};
    for (int trial = 0; trial < 200; ++trial) {
      const auto pick = [&] {
        return curve.times(exponent / n / (dice.roll(8) == 0 ? order[0].ell : 1), curve.random_point(dice));
      };
      const reference::Point p = pick();
      const reference::Point q = pick();
      const reference::Point difference = curve.add(p, negated(q));
      if (!p || !q || !difference || p->x.is_zero() || q->x.is_zero() || difference->x.is_zero()) continue;
      const bool sound = defects(p, q, order, n).empty();
      ASSERT_EQ(proof.holds_var(basis_of(p, q), start), sound) << n;
      ++verdicts.at(sound ? 1 : 0);
    }
    EXPECT_GT(std::min(verdicts[0], verdicts[1]), 0) << n;
  }
}

TEST_F(ToyCurve, RefusesPointsOfTheTwist) {
  Number x(field.prime(), 0, 1);
  while (curve.lift(x)) x = x + 1;
  const Fp2 off = element_of(field, x);
  const Fp2 on = x_of(curve.point_of_order(27, dice));
  for (const Basis& basis : {Basis{off, on, on}, Basis{on, off, on}}) {
    EXPECT_NE(basis_defect_var(basis, std::vector<PrimePower>{{3, 3}}, model).value().find("twist"),
              std::string::npos);
  }
}

TEST(Supersingularity, AgreesWithCountingThePointsOfEveryCurveOverToyFields) {
  for (const int p : {3, 7, 11, 19, 23}) {
    const Field field(p, fp_asm::scalar_backend());
    std::vector<int> roots(p * p);
    const auto index = [&](int re, int im) { return (re % p + p) % p * p + im % p; };
    for (int y = 0; y < p * p; ++y) ++roots[index(y / p * (y / p) - y % p * (y % p), 2 * (y / p) * (y % p))];
    for (int a = 0; a < p * p; ++a) {
      const Curve<Fp2> curve = curve_with(fp2_var(field, {a / p, a % p}), one(field));
      const bool singular = a == index(2, 0) || a == index(-2, 0);
      ASSERT_EQ(is_singular_var(curve), singular);
      if (singular) continue;
      int points = 1;
      for (int x = 0; x < p * p; ++x) {
        const int re = x / p;
        const int im = x % p;
        // (u + v i) x, where u + v i = (x + a) x + 1.
        const int u = ((re + a / p) * re - (im + a % p) * im + 1) % p + p;
        const int v = (re + a / p) * im + (im + a % p) * re;
        points += roots[index(u * re - v * im, u * im + v * re)];
      }
      EXPECT_EQ(is_supersingular_var(curve), points == (p + 1) * (p + 1))
          << "p = " << p << ", a = " << a / p << " + " << a % p << " i, with " << points << " points";
    }
  }
}

}  // namespace
}  // namespace esidh::core
