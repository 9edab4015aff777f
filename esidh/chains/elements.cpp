#include "esidh/chains/elements.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::detail {

core::Fp2 read_element(const core::Field& field, std::span<const std::uint8_t> bytes, std::string_view what) {
  if (bytes.size() != 2 * field.bytes())
    support::refuse("{} has {}; give {}", what, support::counted(bytes.size(), "byte"), 2 * field.bytes());
  const std::optional<core::Fp2> x = read_var(field, bytes);
  if (!x) support::refuse("{} has a coordinate that is not below p; reduce it", what);
  return *x;
}

core::Fp2 read_curve(const core::Field& field, std::span<const std::uint8_t> bytes) {
  core::Fp2 a = read_element(field, bytes, "the curve's A");
  if (is_singular_var(curve_with(a, one(field))))
    support::refuse("the curve is singular; give an A other than 2 and -2");
  return a;
}

core::GroupLaw::Point read_point(const core::Fp2& a, const CurvePoint& point, std::string_view what) {
  if (point.is_neutral()) return std::nullopt;
  const core::GroupLaw::Affine read{read_element(a.field(), point.x, what),
                                    read_element(a.field(), point.y, what)};
  if (!(square(read.y) - y_squared(read.x, a)).shows_zero())
    support::refuse("{} is not on the curve; give a point with y^2 = x^3 + Ax^2 + x", what);
  return read;
}

CurvePoint written(const core::GroupLaw::Point& point) {
  return point ? CurvePoint{written(point->x), written(point->y)} : CurvePoint();
}

core::Fp2 copy_into(const core::Field& field, const core::Fp2& x) {
  if (&field == &x.field()) return x;
  Bytes bytes = written(x);
  core::Fp2 copy = read_element(field, bytes, "an element");
  core::wipe(bytes.data(), bytes.size());
  return copy;
}

std::vector<Bytes> written_var(std::span<const core::XPoint<core::Fp2>> points) {
  std::vector<Bytes> all;
  all.reserve(points.size());
  for (const std::optional<core::Fp2>& x : quotients_var(points)) all.push_back(x ? written(*x) : Bytes());
  return all;
}

}  // namespace esidh::detail
