#include "esidh/keys/planned_validator.hpp"

#include <utility>

#include "core/curves/formula_io.hpp"
#include "core/curves/stored_points.hpp"

namespace esidh::detail {
namespace {

using Kind = protocol::KeyCheck::SidePoint::Kind;
using Point = core::XPoint<core::Fp2>;

/// The kernel of a first step of degree 4 is doubled first. It then must have the order ell, and another x
/// than Q.
core::Program compile_kernel_test(const core::Field& field, core::PrimePower order) {
  return compile(field, [&](core::Arguments in) {
    const auto given = in.a.point();
    const auto q = in.b.point();
    const auto curve = in.c.start_curve(order.ell);
    const auto kernel = strategies::run_of(order).first == 4 ? doubled(given, curve) : given;
    return core::Symbols{kernel.z * (kernel.x * q.z - q.x * kernel.z),
                         multiplied(kernel, order.ell, curve).z};
  });
}

/// The multiple of a public point may have shared its vectors with the secret, but does not depend on it.
Point public_point(const engine::Run& run, std::size_t output) {
  Point point = run.point(output);
  for (core::Fp2* each : {&point.x, &point.z})
    core::declassify(
        {reinterpret_cast<std::uint8_t*>(each->data()), each->field().fp2_limbs() * sizeof(core::Limb)});
  return point;
}

/// Formulas that meet a special case give (0 : 0), which is no point.
bool is_truly_neutral_var(const Point& point) { return is_neutral_var(point) && !point.x.is_zero_var(); }

}  // namespace

PlannedValidator::PlannedValidator(protocol::KeyCheck check, const protocol::Setting& setting, Role reader,
                                   const core::Field& field, const core::Multiplier& multiplier)
    : check_(std::move(check)),
      multiplier_(multiplier),
      basis_check_(setting.prime, setting.parts(reader), setting.design),
      ell_(setting.parts(reader).front().ell),
      kernel_test_(check_.by_kernel ? compile_kernel_test(field, setting.parts(reader).front())
                                    : core::Program()),
      work_(field.working_limbs(2 * core::point_elements) + kernel_test_.work_limbs()),
      room_(multiplier.make_room()),
      items_(field.form().width(), {core::StartCurve(field)}),
      points_(check_.points.size()) {}

std::span<const Point> PlannedValidator::begin_var(const PublicKey& key, int item) {
  auto& [start, is_on_its_side] = items_.at(item);
  start.assign(key.curve);
  const core::Fp2 a = twice(start.curve.a_plus + start.curve.a_minus);
  is_on_its_side = !basis_check_.side_defect_var(key.basis, a);
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const Kind kind = check_.points[i].kind;
    points_[i] = point_at(kind == Kind::p ? key.basis.xp : key.basis.xq);
    if (kind == Kind::test) fill_test_points_var({&points_[i], 1}, a);
    multiplier_.multiply_var({&points_[i], 1}, check_.points[i].before, start, room_);
  }
  return points_;
}

[[gnu::noinline]] bool PlannedValidator::kernel_completes(const Point& q, const engine::Run& run,
                                                          const core::StartCurve& start) {
  const core::Field& field = q.x.field();
  const std::size_t point_limbs = field.working_limbs(core::point_elements);
  core::Limb* const kernel = work_.data();
  core::Limb* const result = store(kernel + point_limbs, q);
  run.read(kernel, 1 + points_.size(), 0, point_limbs);
  kernel_test_.run(result, {kernel, kernel + point_limbs, start.stored.data()},
                   result + kernel_test_.result_limbs());
  const core::Limb fits =
      ~element_from(field, result, 0).mask_if_zero() & element_from(field, result, 1).mask_if_zero();
  core::wipe(work_.data(), work_.size() * sizeof(core::Limb));
  return core::declassified(fits != 0);
}

bool PlannedValidator::accepts(const engine::Run& run, int item) {
  const auto& [start, is_on_its_side] = items_.at(item);
  if (!is_on_its_side) return false;
  std::array<Point, 2> lowered;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const Kind kind = check_.points[i].kind;
    if (kind == Kind::test && !is_truly_neutral_var(public_point(run, 1 + i))) return false;
    if (kind != Kind::test) lowered.at(kind == Kind::p ? 0 : 1) = public_point(run, 1 + i);
  }
  if (!check_.by_kernel) return !basis_check_.lowered_defect_var(lowered, start.curve);
  Point& q = lowered[1];
  if (ell_ == 2) q = public_point(run, 2 + points_.size());
  const bool has_its_order =
      !is_neutral_var(q) && (ell_ == 2 ? q.x.is_zero_var() : is_neutral_var(tripled(q, start.curve)));
  return has_its_order && kernel_completes(q, run, start);
}

}  // namespace esidh::detail
