#include "core/multiplier.hpp"

#include "core/curve_programs.hpp"
#include "core/parameter_set.hpp"

namespace esidh::core {

namespace {

/// A doubling or a tripling is short enough for the call to count, so one program does several.
int longest_run(int ell) { return ell <= 3 ? 4 : 1; }

}  // namespace

Multiplier::Model::Model(const Curve<Fp2>& given)
    : start_curve(given.c4.field().working_limbs(2 * curve_elements)) {
  const auto [for_doubling, for_tripling] = normalised(given);
  curve = for_doubling;
  store(store(start_curve.data(), for_doubling), for_tripling);
}

Multiplier::Multiplier(const Field& field)
    : exponent_(factor_small(field.prime() + 1, ParameterSet::max_ell)) {
  for (const PrimePower& power : exponent_.powers) {
    for (const int times : {1, longest_run(power.ell)})
      programs_[{power.ell, times}] = multiplication_program(field, power.ell, Form::montgomery, true, times);
  }
}

void Multiplier::multiply_var(std::span<XPoint<Fp2>> points, const Factored& n, const Model& model) const {
  for (XPoint<Fp2>& p : points) {
    if (n.cofactor != 1) p = multiplied_var(p, n.cofactor, model.curve);
  }
  for (const auto& [ell, exponent] : n.powers) {
    const int run = longest_run(ell);
    repeat_var(points, {ell, run}, exponent / run, model);
    repeat_var(points, {ell, 1}, exponent % run, model);
  }
}

void Multiplier::repeat_var(std::span<XPoint<Fp2>> points, PrimePower factor, int count,
                            const Model& model) const {
  if (count == 0) return;
  const Field& field = model.curve.c4.field();
  const Program& program = programs_.at({factor.ell, factor.exponent});
  const PrimePower power{factor.ell, factor.exponent * count};
  const std::size_t size = program.result_limbs();
  std::vector<Limb> memory(points.size() * (size + program.work_limbs()));
  std::array<std::vector<Program::Call>, 2> turns;  // There and back.
  for (std::size_t i = 0; i < points.size(); ++i) {
    Limb* const own = &memory[i * (size + program.work_limbs())];
    store(own, points[i]);
    turns[0].push_back({own + size, {own, model.start_curve.data()}, own + 2 * size});
    turns[1].push_back({own, {own + size, model.start_curve.data()}, own + 2 * size});
  }
  for (int step = 0; step < count; ++step) program.run_together(turns.at(step % 2));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const XPoint<Fp2> multiple = point_from(field, turns.at(1 - count % 2)[i].result);
    // Above 3, the formulas turn the neutral element and (0, 0) into (0 : 0).
    const bool failed = multiple.x.is_zero_var() && multiple.z.is_zero_var();
    points[i] = failed ? multiplied_var(points[i], {&power, 1}, model.curve) : multiple;
  }
}

}  // namespace esidh::core
