#include "core/curves/multiplier.hpp"

#include <set>
#include "core/curves/curve_programs.hpp"
#include "core/curves/stored_points.hpp"

namespace esidh::core {

namespace {

/// A doubling or a tripling is short enough for the call to count, so one program does several.
int longest_run(int ell) { return ell <= 3 ? 4 : 1; }

}  // namespace

StartCurve::StartCurve(const Field& field) : stored(field.working_limbs(2 * curve_elements)) {}

void StartCurve::assign(const Curve<Fp2>& given) {
  const auto [for_doubling, for_tripling] = normalised(given);
  curve = for_doubling;
  store(store(stored.data(), for_doubling), for_tripling);
}

Multiplier::Multiplier(const Field& field) : exponent_(cofactor_of(field.prime())) {
  for (const PrimePower& power : exponent_.powers) {
    for (const int times : std::set{1, longest_run(power.ell)})
      programs_[{power.ell, times}] =
          multiplication_program(field, power.ell, Form::montgomery, true, times).packed(2);
  }
  for (const auto& [factor, program] : programs_)
    limbs_per_point_ = std::max(limbs_per_point_, program.result_limbs() + program.work_limbs());
}

void Multiplier::multiply_var(std::span<XPoint<Fp2>> points, const Factored& n, const StartCurve& start,
                              Room& room) const {
  for (XPoint<Fp2>& p : points) {
    if (n.cofactor != 1) p = multiplied_var(p, n.cofactor, start.curve);
  }
  for (const auto& [ell, exponent] : n.powers) {
    const int run = longest_run(ell);
    repeat_var(points, {ell, run}, exponent / run, start, room);
    repeat_var(points, {ell, 1}, exponent % run, start, room);
  }
}

void Multiplier::repeat_var(std::span<XPoint<Fp2>> points, PrimePower factor, int count,
                            const StartCurve& start, Room& room) const {
  if (count == 0) return;
  const Field& field = start.curve.c4.field();
  const PrimePower power{factor.ell, factor.exponent * count};
  const auto compiled = programs_.find({factor.ell, factor.exponent});
  if (compiled == programs_.end()) {
    for (XPoint<Fp2>& p : points) p = multiplied_var(p, {&power, 1}, start.curve);
    return;
  }
  const Program& program = compiled->second;
  const std::size_t size = program.result_limbs();
  std::array<std::array<Program::Call, fp_asm::max_width>, 2> turns{};  // There and back.
  for (std::size_t i = 0; i < points.size(); ++i) {
    Limb* const own = &room[i * limbs_per_point_];
    store(own, points[i]);
    turns[0].at(i) = {own + size, {own, start.stored.data()}, own + 2 * size};
    turns[1].at(i) = {own, {own + size, start.stored.data()}, own + 2 * size};
  }
  for (int done = 0; done < count; ++done)
    program.run_together(std::span(turns.at(done % 2)).first(points.size()));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const XPoint<Fp2> multiple = point_from(field, turns.at(1 - count % 2)[i].result);
    // Above 3, the formulas turn the neutral element and (0, 0) into (0 : 0).
    const bool failed = multiple.x.is_zero_var() && multiple.z.is_zero_var();
    points[i] = failed ? multiplied_var(points[i], {&power, 1}, start.curve) : multiple;
  }
}

mpz_class Multiplier::order_var(XPoint<Fp2> p, std::span<const PrimePower> multiple,
                                const StartCurve& start) const {
  if (is_neutral_var(p)) return 1;
  if (multiple.size() > 1) {
    const std::array halves{multiple.first(multiple.size() / 2), multiple.subspan(multiple.size() / 2)};
    const auto order_in = [&](int half) {
      const Factored other{{halves.at(1 - half).begin(), halves.at(1 - half).end()}};
      return order_var(times_var(p, other, start), halves.at(half), start);
    };
    return order_in(0) * order_in(1);
  }
  // Bisection finds the longest run of multiplications that does not reach the neutral element.
  const int ell = multiple[0].ell;
  int done = 0;
  for (int most = multiple[0].exponent - 1; done < most;) {
    const int run = (most - done + 1) / 2;
    const XPoint<Fp2> further = times_var(p, {{{ell, run}}}, start);
    if (is_neutral_var(further)) {
      most = done + run - 1;
    } else {
      p = further;
      done += run;
    }
  }
  return is_neutral_var(times_var(p, {{{ell, 1}}}, start)) ? PrimePower{ell, done + 1}.value() : 0;
}

bool Multiplier::is_supersingular_var(const Fp2& a) const {
  const StartCurve start(curve_with(a, one(a.field())));
  std::vector<XPoint<Fp2>> points(test_point_count(a.field().prime()));
  fill_test_points_var(points, a);
  for (std::span rest(points); !rest.empty();) {
    const std::span group = rest.first(std::min<std::size_t>(rest.size(), fp_asm::max_width));
    multiply_var(group, exponent_, start);
    rest = rest.subspan(group.size());
  }
  return std::ranges::all_of(points, is_neutral_var);
}

double Multiplier::cost_of_pair() const {
  const Program& any = programs_.begin()->second;
  return static_cast<double>(any.price(2)) / static_cast<double>(any.price(1));
}

}  // namespace esidh::core
