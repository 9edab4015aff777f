#include "esidh/chains/made_isogeny.hpp"

namespace esidh::detail {

const core::Fp2& MadeIsogeny::leading_coefficient() const {
  std::call_once(has_leading_, [&] {
    // Near infinity, (1 : e) goes to (C : e).
    const core::Fp2 zero(domain_a.field());
    const core::Fp2 unit = one(domain_a.field());
    core::Tangent<core::Fp2> at_infinity{{unit, zero}, {zero, unit}};
    evaluate(std::span(&at_infinity, 1));
    leading_ = at_infinity.x.value * inverse(at_infinity.z.slope.value());
  });
  return leading_;
}

const MadeIsogeny::Lift& MadeIsogeny::lift_var() const {
  std::call_once(has_lift_, [&] {
    const core::Fp2 unit = one(domain_a.field());
    const std::optional<core::Fp2> root = square_root_var(leading_coefficient());
    lift_ = root ? Lift{unit, *root} : Lift{leading_coefficient(), unit};
  });
  return lift_;
}

}  // namespace esidh::detail
