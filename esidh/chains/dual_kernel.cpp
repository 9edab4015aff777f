#include "esidh/chains/dual_kernel.hpp"

#include "core/field/scattered.hpp"
#include "esidh/chains/elements.hpp"

namespace esidh::detail {
namespace {

/// On a curve that has the torsion, about one draw in four serves a given prime, even in the smallest field.
constexpr int max_draws = 1000;

core::Fp2 x_of_var(const core::XPoint<core::Fp2>& p) { return p.x * inverse_var(p.z); }

/// x(P + Q) or x(P - Q), for two points with different x that lie both on the curve or both on its twist.
core::Fp2 x_of_sum_var(const core::Fp2& xp, const core::Fp2& xq, const core::Fp2& a) {
  const core::Fp2 product = xp * xq;
  const core::Fp2 both_y = square_root_var(y_squared(xp, a) * y_squared(xq, a)).value();
  return x_of_var({(product + one(a.field())) * (xp + xq) + twice(a * product + both_y), square(xp - xq)});
}

/// Draws the points that lie on the kernel's side of the domain: on the curve itself, or on its twist.
class PointSource {
 public:
  PointSource(const core::Fp2& a, const core::Fp2& kernel_x)
      : a_(a), on_twist_(!is_square_var(y_squared(kernel_x, a))) {}

  /// It kills every such point of a supersingular curve.
  [[nodiscard]] mpz_class exponent() const { return a_.field().prime() + (on_twist_ ? -1 : 1); }

  /// A draw that fails gives nothing. With the x of a point T of order 2, the point drawn has a Tate pairing
  /// of -1 with T, so its own multiple of order 2 is not T.
  std::optional<core::Fp2> draw_var(const std::optional<core::Fp2>& avoided) {
    const core::Fp2 x = candidates_.next_var();
    if (is_square_var(y_squared(x, a_)) == on_twist_) return std::nullopt;
    if (avoided && is_square_var(x - *avoided) != on_twist_) return std::nullopt;
    return x;
  }

 private:
  core::Fp2 a_;
  bool on_twist_;
  core::Scattered candidates_{a_.field()};
};

}  // namespace

std::optional<core::Fp2> dual_kernel_var(const MadeIsogeny& isogeny, const core::Field& field,
                                         const core::Multiplier& multiplier) {
  const core::Fp2 a = copy_into(field, isogeny.domain_a);
  const core::Fp2 kernel_x = copy_into(field, isogeny.kernel_x);
  PointSource source(a, kernel_x);
  if (source.exponent() % isogeny.degree.value() != 0) return std::nullopt;

  const core::Fp2 codomain_a = read_element(field, isogeny.codomain_a, "the codomain");
  const core::StartCurve domain(curve_with(a, one(field)));
  const core::StartCurve codomain(curve_with(codomain_a, one(field)));
  std::optional<core::Fp2> avoided;
  if (core::Factored half = isogeny.degree; half.powers[0].ell == 2) {
    --half.powers[0].exponent;
    avoided = x_of_var(multiplier.times_var(point_at(kernel_x), half, domain));
  }

  // The generator is a sum of images. Each brings the full power of the primes that the earlier ones lack.
  std::optional<core::Fp2> generator;
  core::Factored missing = isogeny.degree;
  for (int draws = 0; draws < max_draws; ++draws) {
    const std::optional<core::Fp2> x = source.draw_var(avoided);
    if (!x) continue;
    const auto point =
        multiplier.times_var(point_at(*x), core::factor_small(source.exponent() / missing.value()), domain);
    const core::Field& own = isogeny.domain_a.field();
    core::XPoint<core::Fp2> image{copy_into(own, point.x), copy_into(own, point.z)};
    isogeny.evaluate(std::span(&image, 1));
    image = {copy_into(field, image.x), copy_into(field, image.z)};

    const mpz_class order = multiplier.order_var(image, missing.powers, codomain);
    if (order == 0) return std::nullopt;
    core::Factored lacking = missing;
    std::erase_if(lacking.powers, [&](const core::PrimePower& power) { return order % power.value() == 0; });
    if (lacking.powers.size() == missing.powers.size()) continue;
    // On an ordinary curve, the image of a point outside E[N] can have the right order.
    if (!is_neutral_var(multiplier.times_var(point, missing, domain))) return std::nullopt;

    const core::Fp2 part = x_of_var(multiplier.times_var(image, lacking, codomain));
    generator = generator ? x_of_sum_var(*generator, part, codomain_a) : part;
    if (lacking.powers.empty()) return generator;
    missing = lacking;
    if (missing.powers[0].ell != 2) avoided.reset();
  }
  return std::nullopt;
}

}  // namespace esidh::detail
