#include "esidh/chains/made_isogeny.hpp"

#include "esidh/chains/elements.hpp"

namespace esidh::detail {

const core::Fp2& MadeIsogeny::leading_coefficient() const {
  if (landing) return landing->leading;
  return leading_.get([&] {
    // Near infinity, (1 : e) goes to (C : e).
    const core::Fp2 zero(domain_a.field());
    const core::Fp2 unit = one(domain_a.field());
    core::Tangent<core::Fp2> at_infinity{{unit, zero}, {zero, unit}};
    evaluate(std::span(&at_infinity, 1));
    return at_infinity.x.value * inverse(at_infinity.z.slope.value());
  });
}

const MadeIsogeny::Lift& MadeIsogeny::lift_var() const {
  return lift_.get([&] {
    const core::Fp2 unit = one(domain_a.field());
    if (landing) {
      // Near infinity, [N] takes y to y/N^3, which fixes the sign of the root.
      const core::Fp2 before = copy_into(unit.field(), landing->original->lift_var().factor);
      return Lift{unit, inverse(fp2_var(unit.field(), {degree.value(), 0}) * before)};
    }
    const std::optional<core::Fp2> root = square_root_var(leading_coefficient());
    return root ? Lift{unit, *root} : Lift{leading_coefficient(), unit};
  });
}

void MadeIsogeny::land_as_dual_var(std::shared_ptr<const MadeIsogeny> original) {
  const core::Field& field = domain_a.field();
  // Near infinity, [N] takes x to x/N^2, which fixes the scale.
  const core::Fp2 n = fp2_var(field, {degree.value(), 0});
  const core::Fp2 leading = inverse(square(n) * copy_into(field, original->leading_coefficient()));
  const core::Fp2 scale = leading * inverse(leading_coefficient());
  // The map takes the roots of one cubic to those of the other, and each sum of three roots is -A.
  const core::Fp2 target = copy_into(field, original->domain_a);
  const core::Fp2 shift = (scale * read_element(field, codomain_a, "the codomain") - target) *
                          inverse_var(fp2_var(field, {3, 0}));
  landing = {scale, shift, leading, std::move(original)};
  codomain_a = written(target);
}

}  // namespace esidh::detail
