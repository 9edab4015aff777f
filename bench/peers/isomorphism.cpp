#include "bench/peers/isomorphism.hpp"

#include <algorithm>
#include <optional>

#include "core/curves/points.hpp"

namespace esidh::bench {
namespace {

/// With t = 3x + A, a curve is 27y^2 = t^3 - 3at + b. Between such forms, an isomorphism multiplies each t by
/// some u, a by u^2 and b by u^3.
struct ShortForm {
  core::Fp2 j;
  core::Fp2 a;
  core::Fp2 b;
  std::vector<core::Fp2> t{};  ///< The points at infinity are left out.
};

std::optional<ShortForm> short_form_var(const core::Field& field, const CurveWithPoints& given) {
  const core::Fp2 three = core::fp2_var(field, {3, 0});
  core::Fp2 a(field);
  if (!field.decode_var(a.data(), given[0].data(), 2)) return std::nullopt;
  const core::Curve<core::Fp2> curve = curve_with(a, one(field));
  if (is_singular_var(curve)) return std::nullopt;
  ShortForm form{j_invariant(curve), square(a) - three, a * (twice(square(a)) - square(three))};
  for (const Bytes& bytes : std::span(given).subspan(1)) {
    if (bytes.empty()) continue;
    core::Fp2 x(field);
    if (!field.decode_var(x.data(), bytes.data(), 2)) return std::nullopt;
    form.t.push_back(three * x + a);
  }
  return form;
}

}  // namespace

core::Fp2 decoded(const core::Field& field, const Bytes& bytes) {
  core::Fp2 x(field);
  field.decode_var(x.data(), bytes.data(), 2);
  return x;
}

bool are_isomorphic_var(const core::Field& field, const CurveWithPoints& first,
                        const CurveWithPoints& second) {
  if (!std::ranges::equal(first, second, {}, &Bytes::size, &Bytes::size)) return false;
  const auto from = short_form_var(field, first);
  const auto to = short_form_var(field, second);
  if (!from || !to || !from->j.equals_var(to->j)) return false;

  // The first t that is not zero determines u. Without one, any isomorphism will do.
  const auto pivot = std::ranges::find_if_not(from->t, &core::Fp2::is_zero_var);
  if (pivot == from->t.end()) return std::ranges::all_of(to->t, &core::Fp2::is_zero_var);
  const core::Fp2 u = to->t[pivot - from->t.begin()] * inverse(*pivot);
  return to->a.equals_var(square(u) * from->a) && to->b.equals_var(square(u) * u * from->b) &&
         std::ranges::equal(from->t, to->t, [&](const core::Fp2& t, const core::Fp2& image) {
           return image.equals_var(u * t);
         });
}

}  // namespace esidh::bench
