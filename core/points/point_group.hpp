#pragma once

#include "core/curves/group_law.hpp"
#include "core/points/ladders.hpp"

namespace esidh::core {

/// The points of one curve b y^2 = x^3 + a x^2 + x, with every special case. The items of a call share the
/// lanes and the inversions. The time shows the scalars' length, and which points on the way are special.
class PointGroup {
 public:
  using Point = GroupLaw::Point;
  using Points = std::vector<Point>;
  using Scalars = std::span<const ScalarBytes>;

  /// It keeps a reference to the ladders.
  PointGroup(const Ladders& ladders, const Fp2& a, const Fp2& b)
      : ladders_(ladders), law_{b, a, one(a.field())} {}

  [[nodiscard]] const GroupLaw& law() const { return law_; }

  /// [k]P.
  [[nodiscard]] Points multiples_var(Scalars ks, std::span<const Point> ps) const;
  /// [a]P + [b]Q. The first halves have each a and P, and the second halves each b and Q.
  [[nodiscard]] Points combinations_var(Scalars scalars, std::span<const Point> points) const;

  // These take any x, on the twist too, and give fractions.

  /// x([k]P).
  [[nodiscard]] std::vector<XPoint<Fp2>> multiples_x_var(Scalars ks,
                                                         std::span<const std::optional<Fp2>> xs) const;
  /// x(P + [m]Q). Each triple has passed is_triple_var(), and has Z = 1 or Z = 0 throughout.
  [[nodiscard]] std::vector<XPoint<Fp2>> ladders_var(std::span<const Ladders::Triple> triples,
                                                     Scalars ms) const;
  /// Whether the third is x(P - Q) or x(P + Q) for the first two.
  [[nodiscard]] bool is_triple_var(const Ladders::Triple& triple) const;

 private:
  /// x([k]P) and x([k + 1]P).
  [[nodiscard]] std::vector<std::array<XPoint<Fp2>, 2>> neighbours_var(
      Scalars ks, std::span<const std::optional<Fp2>> xs) const;
  [[nodiscard]] XPoint<Fp2> lifted_ladder_var(const Ladders::Triple& triple, ScalarBytes m) const;

  const Ladders& ladders_;
  GroupLaw law_;
};

}  // namespace esidh::core
