#pragma once

#include <vector>

#include "core/field/element.hpp"
#include "esidh/context.hpp"

namespace esidh::bench {

/// A curve's A and then the x of points on it, as a chain's Call has them.
using CurveWithPoints = std::vector<Bytes>;

/// Whether one isomorphism takes the first curve to the second, and the x of each of its points to that of
/// its counterpart. Two right answers may differ by that much, since a curve has up to six Montgomery models.
/// A singular curve, or an element out of range, gives false.
bool are_isomorphic_var(const core::Field& field, const CurveWithPoints& first,
                        const CurveWithPoints& second);

}  // namespace esidh::bench
