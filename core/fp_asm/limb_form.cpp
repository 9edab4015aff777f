#include "core/fp_asm/limb_form.hpp"

#include <algorithm>

#include "core/fp_asm/limb_code.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::fp_asm {

LimbForm::LimbForm(const BackendRecord& record, const mpz_class& p, const Routines& scalar, int parts)
    : WorkingForm(record, p, parts * scalar.modulus.limbs),
      scalar_(scalar),
      parts_(parts),
      bounds_(headroom(p, scalar.modulus.limbs), scalar.modulus.extra_row) {
  for (int k = 0; k <= bounds_.limit(); ++k) multiples_.push_back(core::to_limbs(k * p));
}

void LimbForm::to_table(Limb* entry, const Limb* plain) const { std::copy_n(plain, limbs(), entry); }

void LimbForm::from_table(Limb* out, const Limb* entry) const { std::copy_n(entry, limbs(), out); }

void LimbForm::load(Limb* plain, const Limb* in) const {
  // Nothing is stored at 4p or above.
  arithmetic().reduce(plain, in, nullptr, constant(2), scalar_);
  arithmetic().reduce(plain, plain, nullptr, constant(1), scalar_);
}

std::optional<Bounds::Call> LimbForm::admit(Opcode opcode, Bound a, Bound b) const {
  switch (opcode) {
    case Opcode::add: return bounds_.add(a, b);
    case Opcode::sub: return bounds_.sub(a, b);
    case Opcode::mul: return bounds_.mul(a, b);
    default: return bounds_.sqr(a);
  }
}

std::shared_ptr<const FormulaCode> LimbForm::compile(Pack formulas) const {
  const Formula& formula = *formulas.front();
  return scalar_.compiler != nullptr ? scalar_.compiler->compile(formula, *this)
                                     : interpreted(formula, *this);
}

}  // namespace esidh::fp_asm
