#include "core/multiplier.hpp"

#include "core/curve_programs.hpp"
#include "core/parameter_set.hpp"

namespace esidh::core {

Multiplier::Model::Model(const Curve<Fp2>& given)
    : start_curve(given.c4.field().working_limbs(2 * curve_elements)) {
  const auto [for_doubling, for_tripling] = normalised(given);
  curve = for_doubling;
  store(store(start_curve.data(), for_doubling), for_tripling);
}

Multiplier::Multiplier(const Field& field)
    : exponent_(factor_small(field.prime() + 1, ParameterSet::max_ell)) {
  for (const PrimePower& power : exponent_.powers)
    programs_[power.ell] = multiplication_program(field, power.ell, Form::montgomery, true);
  programs_[16] = multiplication_program(field, 16, Form::montgomery, true);
}

void Multiplier::multiply_var(std::span<XPoint<Fp2>> points, const Factored& n, const Model& model) const {
  const Field& field = model.curve.c4.field();
  for (XPoint<Fp2>& p : points) {
    if (n.cofactor != 1) p = multiplied_var(p, n.cofactor, model.curve);
  }
  // A doubling is short enough for the call to count, so they go four at a time.
  std::vector<PrimePower> powers = n.powers;
  if (!powers.empty() && powers[0].ell == 2) {
    powers.push_back({16, powers[0].exponent / 4});
    powers[0].exponent %= 4;
  }
  std::erase_if(powers, [](const PrimePower& power) { return power.exponent == 0; });
  for (const PrimePower& power : powers) {
    const Program& program = programs_.at(power.ell);
    const std::size_t size = program.result_limbs();
    std::vector<Limb> memory(points.size() * (size + program.work_limbs()));
    std::array<std::vector<Program::Call>, 2> turns;  // There and back.
    for (std::size_t i = 0; i < points.size(); ++i) {
      Limb* const own = &memory[i * (size + program.work_limbs())];
      store(own, points[i]);
      turns[0].push_back({own + size, {own, model.start_curve.data()}, own + 2 * size});
      turns[1].push_back({own, {own + size, model.start_curve.data()}, own + 2 * size});
    }
    for (int step = 0; step < power.exponent; ++step) program.run_together(turns.at(step % 2));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const XPoint<Fp2> multiple = point_from(field, turns.at(1 - power.exponent % 2)[i].result);
      // Above 3, the formulas turn the neutral element and (0, 0) into (0 : 0).
      const bool failed = multiple.x.is_zero_var() && multiple.z.is_zero_var();
      points[i] = failed ? multiplied_var(points[i], {&power, 1}, model.curve) : multiple;
    }
  }
}

}  // namespace esidh::core
