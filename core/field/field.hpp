#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/field/root_power.hpp"
#include "core/fp_asm/limb_form.hpp"
#include "core/numbers/constant_time.hpp"

namespace esidh::core {

using fp_asm::Bound;
using fp_asm::Bounds;
using fp_asm::WorkingForm;

/// What a formula computes in: Fp or Fp2 in the usual limbs, or Fp2 in the back end's working form.
enum class Over { fp, fp2, working };

/// Fp and Fp2 = Fp(i) for one prime p = 3 mod 4, with the routines that compute in them. Immutable.
///
/// An element of Fp is limbs() limbs in Montgomery form, and one of Fp2 is two of those.
class Field {
 public:
  /// Takes on trust that the CPU runs `backend`, but falls back to the portable one if the system refuses
  /// generated code. With `batches`, every program of the field can also run on a batch.
  Field(const mpz_class& p, Backend backend, bool batches = false);
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

  [[nodiscard]] const mpz_class& prime() const { return prime_; }
  /// The one in use.
  [[nodiscard]] Backend backend() const { return vector_form_ ? asked_.id : scalar_.record->id; }
  [[nodiscard]] int limbs() const { return routines().modulus.limbs; }
  /// The limbs of `count` elements of Fp2.
  [[nodiscard]] std::size_t fp2_limbs(std::size_t count = 1) const { return 2 * count * limbs(); }
  /// The same in the working form.
  [[nodiscard]] std::size_t working_limbs(std::size_t count = 1) const { return form().limbs(count); }
  [[nodiscard]] const WorkingForm& form(Over over = Over::working) const {
    if (over == Over::working && vector_form_) return *vector_form_;
    return over == Over::fp ? fp_form_ : fp2_form_;
  }
  /// The items of a batch: one for each lane, or 1 without batches.
  [[nodiscard]] int batch_items() const { return batch_items_; }
  /// The bytes of an encoded element of Fp.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// The scalar routines, which every back end has.
  [[nodiscard]] const fp_asm::Routines& routines() const { return scalar_.routines; }
  /// The prices that plans assume for those.
  [[nodiscard]] const fp_asm::Prices& scalar_prices() const { return scalar_prices_; }
  [[nodiscard]] const Bounds& bounds() const { return fp2_form_.bounds(); }
  /// The limbs of k p, for k up to bounds().limit().
  [[nodiscard]] const Limb* multiple(int k) const { return fp2_form_.constant(k); }
  /// The limbs of 1 in Fp.
  [[nodiscard]] const Limb* one() const { return one_.data(); }
  [[nodiscard]] const Limb* half() const { return half_.data(); }
  [[nodiscard]] const RootPower& root_power() const { return root_power_; }

  /// Reads `parts` little-endian elements of Fp into Montgomery form. False if one is not below p.
  bool decode_var(Limb* out, const std::uint8_t* bytes, int parts) const;
  /// Writes `parts` elements of Fp at rest as little-endian integers below p.
  void encode(std::uint8_t* bytes, const Limb* in, int parts) const;

  void from_integer_var(Limb* out, const mpz_class& value) const;
  [[nodiscard]] mpz_class to_integer_var(const Limb* in) const;

 private:
  struct ScalarCode {
    ScalarCode(const mpz_class& p, const fp_asm::BackendRecord& asked);

    const fp_asm::BackendRecord* record;
    fp_asm::Routines routines;
    std::shared_ptr<const void> owner;
  };

  void enter_montgomery_form(Limb* out, const Limbs& integer) const;
  [[nodiscard]] Limbs leave_montgomery_form(const Limb* in) const;

  mpz_class prime_;
  const fp_asm::BackendRecord& asked_;
  ScalarCode scalar_;
  fp_asm::LimbForm fp_form_;
  fp_asm::LimbForm fp2_form_;
  std::unique_ptr<const WorkingForm> vector_form_;  ///< It is null on a scalar back end.
  fp_asm::Prices scalar_prices_;
  int batch_items_;
  std::size_t bytes_;
  Limbs one_;
  Limbs half_;
  Limbs r_squared_;
  RootPower root_power_;
};

}  // namespace esidh::core
