#include "core/fp_asm/digit_form.hpp"

#include "core/fp_asm/batch_layout.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::fp_asm {

// With the form's factor F and the usual one R, the element x is xF here and xR there. Each call of a scalar
// routine divides by R. The way in has one call and so multiplies by F; the way out has two, and needs R^3/F.
DigitForm::DigitForm(const BackendRecord& record, const mpz_class& p, const Routines& scalar,
                     std::size_t element_limbs, int factor_bits)
    : WorkingForm(record, p, element_limbs),
      scalar_(scalar),
      into_form_(core::to_limbs(core::two_to(factor_bits) % p)),
      out_of_form_(core::to_limbs(core::two_to(3 * 64 * scalar.modulus.rows()) *
                                  core::inverse_modulo(core::two_to(factor_bits), p) % p)) {}

void DigitForm::multiply(Limb* out, const Limb* a, const Limbs& b) const {
  scalar_.fp.mul(out, a, b.data(), nullptr, scalar_);
  scalar_.fp.reduce(out, out, nullptr, scalar_.modulus.p.data(), scalar_);
}

void DigitForm::to_table(Limb* entry, const Limb* plain) const {
  for (const int at : {0, entry_limbs()}) multiply(entry + at, plain + at, into_form_);
}

void DigitForm::load(Limb* plain, const Limb* in) const {
  for (const int part : {0, 1}) {
    Wide wide{};
    Limbs narrow;
    join(wide, in, part);
    // As R >= 2^64, this is below 2p.
    scalar_.montgomery_reduce(narrow.data(), wide.data(), nullptr, nullptr, scalar_);
    multiply(plain + part * entry_limbs(), narrow.data(), out_of_form_);
  }
}

void DigitForm::invert(Limb* out, const Limb* in, Routine routine, int items) const {
  Wide plain;
  Wide inverse;
  std::array<Limb, max_element_limbs> own;
  for (int index = 0; index < items; ++index) {
    const BatchItem item{index, items};
    load(plain.data(), item.read(own.data(), in, limbs()));
    routine(inverse.data(), plain.data(), nullptr, nullptr, scalar_);
    store(own.data(), inverse.data());
    item.write(out, own.data(), limbs());
  }
}

}  // namespace esidh::fp_asm
