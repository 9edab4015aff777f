#include "esidh/chains/elements.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::detail {

core::Fp2 read_element(const core::Field& field, std::span<const std::uint8_t> bytes, std::string_view what) {
  if (bytes.size() != 2 * field.bytes())
    support::refuse("{} has {}; give {}", what, support::counted(bytes.size(), "byte"), 2 * field.bytes());
  core::Fp2 x(field);
  if (!field.decode_var(x.data(), bytes.data(), 2))
    support::refuse("{} has a coordinate that is not below p; reduce it", what);
  return x;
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
  if (core::declassified((square(read.y) - y_squared(read.x, a)).mask_if_zero() == 0))
    support::refuse("{} is not on the curve; give a point with y^2 = x^3 + Ax^2 + x", what);
  return read;
}

Bytes written(const core::Fp2& x) {
  Bytes bytes(2 * x.field().bytes());
  x.field().encode(bytes.data(), x.data(), 2);
  return bytes;
}

core::Fp2 copy_into(const core::Field& field, const core::Fp2& x) {
  if (&field == &x.field()) return x;
  Bytes bytes = written(x);
  core::Fp2 copy = read_element(field, bytes, "an element");
  core::wipe(bytes.data(), bytes.size());
  return copy;
}

std::vector<Bytes> written_var(std::span<const core::XPoint<core::Fp2>> points) {
  const auto is_neutral = [](const core::XPoint<core::Fp2>& p) {
    return core::declassified(p.z.mask_if_zero() != 0);
  };
  std::vector<core::Fp2> inverses;
  inverses.reserve(points.size());
  for (const core::XPoint<core::Fp2>& p : points) {
    if (!is_neutral(p)) inverses.push_back(p.z);
  }
  if (!inverses.empty()) invert_all(inverses);
  std::vector<Bytes> all;
  auto next = inverses.begin();
  for (const core::XPoint<core::Fp2>& p : points)
    all.push_back(is_neutral(p) ? Bytes() : written(p.x * *next++));
  return all;
}

}  // namespace esidh::detail
