#pragma once

#include "core/fp_asm/working_form.hpp"

namespace esidh::fp_asm {

/// What the forms of vector back ends share: elements of Fp2 in digits, with a Montgomery factor of their
/// own.
///
/// This class changes the factor, on the scalar routines. A back end adds from_table(), which only cuts the
/// two integers of an entry into its digits, and join(), which does the opposite.
class DigitForm : public WorkingForm {
 public:
  void to_table(Limb* entry, const Limb* plain) const final;
  void load(Limb* plain, const Limb* in) const final;
  /// Inverts an element within inversion_bound(), or each item's in a batch, by a routine for plain ones.
  void invert(Limb* out, const Limb* in, Routine routine, int items = 1) const;

 protected:
  using Wide = std::array<Limb, std::size_t{2} * max_limbs>;

  /// The Montgomery factor is 2^factor_bits. Keeps a reference to `scalar`.
  DigitForm(const BackendRecord& record, const mpz_class& p, const Routines& scalar,
            std::size_t element_limbs, int factor_bits);

  /// Writes an integer from 0 to 2^64 p that is congruent to the digits of the real (0) or the imaginary (1)
  /// part. `wide` starts as zero.
  virtual void join(Wide& wide, const Limb* in, int part) const = 0;

  /// The limbs of one integer in a table's entry.
  [[nodiscard]] int entry_limbs() const { return scalar_.modulus.limbs; }

 private:
  /// out = ab/R, below p, for a below 2p and b below p.
  void multiply(Limb* out, const Limb* a, const Limbs& b) const;

  const Routines& scalar_;
  Limbs twice_p_;
  Limbs into_form_;
  Limbs out_of_form_;
};

}  // namespace esidh::fp_asm
