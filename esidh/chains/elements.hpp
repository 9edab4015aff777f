#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/curves/group_law.hpp"
#include "core/curves/points.hpp"
#include "esidh/curve_point.hpp"

// Between bytes and the elements, curves and points that a caller gives. Reading throws Error, whose message
// calls the thing `what`.

namespace esidh::detail {

core::Fp2 read_element(const core::Field& field, std::span<const std::uint8_t> bytes, std::string_view what);
/// Reads the A of a curve that is not singular.
core::Fp2 read_curve(const core::Field& field, std::span<const std::uint8_t> bytes);
/// Reads a point of y^2 = x^3 + a x^2 + x.
core::GroupLaw::Point read_point(const core::Fp2& a, const CurvePoint& point, std::string_view what);

using core::written;
CurvePoint written(const core::GroupLaw::Point& point);
/// The same element in another object for its field, which may have another back end.
core::Fp2 copy_into(const core::Field& field, const core::Fp2& x);
/// Writes each X/Z, with one inversion. A neutral point gets no bytes.
std::vector<Bytes> written_var(std::span<const core::XPoint<core::Fp2>> points);

}  // namespace esidh::detail
