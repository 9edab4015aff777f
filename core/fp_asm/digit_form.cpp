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
      twice_p_(core::to_limbs(2 * p)),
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

/// This is Montgomery's trick, with the products so far in the places of the results. A zero takes part as
/// another element, so that it spoils no other item.
void DigitForm::invert(Limb* out, const Limb* in, Routine routine, int items) const {
  const std::size_t plain_limbs = 2 * static_cast<std::size_t>(entry_limbs());
  std::array<Limb, max_element_limbs> own;
  Wide element;
  Wide running;
  Wide other;
  const auto take = [&](int index) {
    load(element.data(), BatchItem{index, items}.read(own.data(), in, limbs()));
    const Limb is_zero = core::mask_if_zero({element.data(), plain_limbs});
    element[0] |= is_zero & 1;
    return is_zero;
  };
  const auto times = [&](Wide& a, const Wide& b) {
    scalar_.fp2.mul(own.data(), a.data(), b.data(), twice_p_.data(), scalar_);
    scalar_.fp2.reduce(a.data(), own.data(), nullptr, scalar_.modulus.p.data(), scalar_);
  };
  Limb is_zero = take(0);
  std::copy_n(element.begin(), plain_limbs, other.begin());
  for (int index = 1; index < items; ++index) {
    BatchItem{index, items}.write(out, other.data(), plain_limbs);
    is_zero = take(index);
    times(other, element);
  }
  routine(running.data(), other.data(), nullptr, nullptr, scalar_);
  for (int index = items - 1; index >= 0; --index) {
    const BatchItem item{index, items};
    if (index < items - 1) is_zero = take(index);
    Wide& inverse = index > 0 ? other : running;
    if (index > 0) {
      item.read(other.data(), out, plain_limbs);
      times(other, running);
      times(running, element);
    }
    for (std::size_t k = 0; k < plain_limbs; ++k) inverse[k] &= ~is_zero;
    store(own.data(), inverse.data());
    item.write(out, own.data(), limbs());
  }
}

}  // namespace esidh::fp_asm
