#include "core/multiplier.hpp"

#include "core/curve_programs.hpp"
#include "core/parameter_set.hpp"

namespace esidh::core {

Multiplier::Model::Model(const Curve<Fp2>& given)
    : start_curve(given.c4.field().fp2_limbs(2 * curve_elements)) {
  const auto [for_doubling, for_tripling] = normalised(given);
  curve = for_doubling;
  store(store(start_curve.data(), for_doubling), for_tripling);
}

Multiplier::Multiplier(const Field& field)
    : exponent_(factor_small(field.prime() + 1, ParameterSet::max_ell)) {
  for (const PrimePower& power : exponent_.powers)
    programs_[power.ell] = multiplication_program(field, power.ell, Form::montgomery, true);
}

XPoint<Fp2> Multiplier::times_var(XPoint<Fp2> p, const Factored& n, const Model& model) const {
  const Field& field = p.x.field();
  if (n.cofactor != 1) p = multiplied_var(p, n.cofactor, model.curve);
  for (const auto& [ell, exponent] : n.powers) {
    const Program& program = programs_.at(ell);
    std::vector<Limb> work(program.work_limbs());
    std::vector<Limb> point(program.result_limbs());
    store(point.data(), p);
    for (int i = 0; i < exponent; ++i) {
      if (ell > 3) {
        // These formulas fail on the neutral element and on (0, 0), which an odd multiplier fixes.
        p = point_from(field, point.data());
        if (p.x.is_zero_var() || p.z.is_zero_var()) break;
      }
      program.update(point.data(), work.data(), model.start_curve.data());
    }
    p = point_from(field, point.data());
  }
  return p;
}

}  // namespace esidh::core
