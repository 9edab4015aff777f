#pragma once

#include "core/field/element.hpp"
#include "core/formulas/montgomery.hpp"

// Points and curves in the working form, as store() and element_from() have elements. All of this takes
// constant time.

namespace esidh::core {

inline Limb* store(Limb* out, const XPoint<Fp2>& p) { return store(store(out, p.x), p.z); }
inline Limb* store(Limb* out, const Curve<Fp2>& curve) {
  return store(store(store(out, curve.a_plus), curve.a_minus), curve.c4);
}

inline XPoint<Fp2> point_from(const Field& field, const Limb* in) {
  return {element_from(field, in), element_from(field, in, 1)};
}

}  // namespace esidh::core
