#include "core/curves/detour.hpp"

namespace esidh::core {

std::optional<Detour> Detour::by_moving_var(const Fp2& a) {
  const auto x = order_two_x_var(a);
  const auto move = x ? OriginMove::from_var(*x) : std::nullopt;
  if (!move) return std::nullopt;
  return Detour({{std::nullopt, move->alpha(), move->scale()}}, move->of_coefficient(a));
}

std::optional<Detour> Detour::by_first_step_var(const Fp2& a, const Fp2& kernel_x, const mpz_class& order) {
  const Fp2 unit = one(a.field());
  const Fp2 two = twice(unit);
  const Fp2 zero(a.field());
  const Curve<Fp2> curve = curve_with(a, unit);
  const bool takes_four = order % 4 == 0;
  const XPoint<Fp2> low = multiplied_var(point_at(kernel_x), order / (takes_four ? 4 : 2), curve);
  const XPoint<Fp2> lowest = takes_four ? doubled(low, curve) : low;
  if (is_neutral_var(lowest) || !lowest.x.is_zero_var()) return std::nullopt;

  // After the first quotient, the cubic is w (w - (a + 2))(w - (a - 2)).
  const std::array first{a, unit};
  if (takes_four) {
    // The point of order 4 has x = 1 or -1, and goes to the root a + 2x.
    const Fp2 two_x = low.x.equals_var(low.z) ? two : -two;
    const Fp2 root = a + two_x;
    const Fp2 a2 = root + twice(two_x);
    const Fp2 scale = inverse(a - two_x);
    return Detour({{first, root, unit}, {std::array{a2, twice(two_x) * root}, zero, scale}},
                  -twice(a2) * scale);
  }
  // A root gives a Montgomery model if the cubic's slope there is a square. The first of these slopes is a
  // square times the other two, so one of them is.
  const Fp2 four = twice(two);
  const std::array<std::array<Fp2, 2>, 3> roots{
      {{zero, square(a) - four}, {a + two, four * (two + a)}, {a - two, four * (two - a)}}};
  const auto& [root, slope] =
      *std::ranges::find_if(roots, [](const auto& each) { return is_square_var(each[1]); });
  const Fp2 scale = inverse(square_root_var(slope).value());
  return Detour({{first, root, scale}}, (root + twice(root - a)) * scale);
}

}  // namespace esidh::core
