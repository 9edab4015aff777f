#pragma once

#include "core/element.hpp"
#include "core/montgomery.hpp"

// Between elements and the form that a field's programs compute in: the usual limbs, or digits in lanes. An
// element takes Field::working_limbs() there. All of this takes constant time, and each `store` returns the
// end of what it wrote.

namespace esidh::core {

Limb* store(Limb* out, const Fp2& a);
inline Limb* store(Limb* out, const XPoint<Fp2>& p) { return store(store(out, p.x), p.z); }
inline Limb* store(Limb* out, const Curve<Fp2>& curve) {
  return store(store(store(out, curve.a_plus), curve.a_minus), curve.c4);
}

/// Element `index` of a program's result.
Fp2 element_from(const Field& field, const Limb* in, int index = 0);
inline XPoint<Fp2> point_from(const Field& field, const Limb* in) {
  return {element_from(field, in), element_from(field, in, 1)};
}

}  // namespace esidh::core
