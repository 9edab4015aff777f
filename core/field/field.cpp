#include "core/field/field.hpp"

#include <algorithm>
#include <array>

#include "core/numbers/integers.hpp"

namespace esidh::core {

Field::ScalarCode::ScalarCode(const mpz_class& p, const fp_asm::BackendRecord& asked)
    : record(asked.fill != nullptr && asked.takes(p) ? &asked
                                                     : fp_asm::find_backend(fp_asm::scalar_backend_for(p))),
      routines{fp_asm::modulus_for(p), {}, {}},
      owner(record->fill(routines, fp_asm::Binding::prime)) {
  if (owner) return;
  record = fp_asm::find_backend(Backend::portable);
  owner = record->fill(routines, fp_asm::Binding::prime);
}

Field::Field(const mpz_class& p, Backend backend, bool batches)
    : prime_(p),
      asked_(*fp_asm::find_backend(backend)),
      scalar_(p, asked_),
      fp_form_(*scalar_.record, p, routines(), 1),
      fp2_form_(*scalar_.record, p, routines(), 2),
      vector_form_(asked_.open_form != nullptr ? asked_.open_form(p, routines()) : nullptr),
      scalar_prices_(vector_form_ ? fp_asm::find_backend(asked_.priced_with)->prices(p) : fp2_form_.prices()),
      batch_items_(batches ? form().width() : 1),
      bytes_((bit_length(p) + 7) / 8),
      one_(to_limbs(two_to(64 * routines().modulus.rows()) % p)),
      half_(to_limbs(two_to(64 * routines().modulus.rows() - 1) % p)),
      r_squared_(to_limbs(two_to(2 * 64 * routines().modulus.rows()) % p)),
      root_power_(p) {}

void Field::enter_montgomery_form(Limb* out, const Limbs& integer) const {
  routines().fp.mul(out, integer.data(), r_squared_.data(), nullptr, routines());
  routines().fp.reduce(out, out, nullptr, multiple(1), routines());
}

Limbs Field::leave_montgomery_form(const Limb* in) const {
  std::array<Limb, 2 * max_limbs> wide{};
  std::copy_n(in, limbs(), wide.begin());
  Limbs integer{};
  routines().montgomery_reduce(integer.data(), wide.data(), nullptr, nullptr, routines());
  routines().fp.reduce(integer.data(), integer.data(), nullptr, multiple(1), routines());
  return integer;
}

bool Field::decode_var(Limb* out, const std::uint8_t* bytes, int parts) const {
  const Limbs& p = routines().modulus.p;
  for (int part = 0; part < parts; ++part, out += limbs(), bytes += bytes_) {
    Limbs integer{};
    for (std::size_t i = 0; i < bytes_; ++i) integer[i / 8] |= Limb{bytes[i]} << (8 * (i % 8));
    // Only the answer shows in the time, since a kernel is read this way too.
    Limb borrow = 0;
    for (int i = 0; i < limbs(); ++i)
      borrow = static_cast<Limb>((__uint128_t{integer[i]} - p[i] - borrow) >> 127);
    if (declassified(borrow == 0)) return false;
    enter_montgomery_form(out, integer);
  }
  return true;
}

void Field::encode(std::uint8_t* bytes, const Limb* in, int parts) const {
  for (int part = 0; part < parts; ++part, in += limbs(), bytes += bytes_) {
    const Limbs integer = leave_montgomery_form(in);
    for (std::size_t i = 0; i < bytes_; ++i)
      bytes[i] = static_cast<std::uint8_t>(integer[i / 8] >> (8 * (i % 8)));
  }
}

void Field::from_integer_var(Limb* out, const mpz_class& value) const {
  enter_montgomery_form(out, to_limbs(residue(value, prime_)));
}

mpz_class Field::to_integer_var(const Limb* in) const {
  return from_limbs(leave_montgomery_form(in).data(), limbs());
}

}  // namespace esidh::core
