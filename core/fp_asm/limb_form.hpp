#pragma once

#include <vector>

#include "core/fp_asm/working_form.hpp"

namespace esidh::fp_asm {

/// The usual Montgomery limbs as a working form, for Fp (one part) or Fp2 (two). Every scalar back end
/// computes in it, under the contract of bounds.hpp.
class LimbForm final : public WorkingForm {
 public:
  /// Keeps a reference to `scalar`.
  LimbForm(const BackendRecord& record, const mpz_class& p, const Routines& scalar, int parts);

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Routines& scalar() const { return scalar_; }
  [[nodiscard]] int parts() const { return parts_; }
  [[nodiscard]] const Arithmetic& arithmetic() const { return parts_ == 1 ? scalar_.fp : scalar_.fp2; }
  /// That multiple of p, up to bounds().limit().
  [[nodiscard]] const Limb* constant(int multiple) const { return multiples_[multiple].data(); }

  void to_table(Limb* entry, const Limb* plain) const override;
  void from_table(Limb* out, const Limb* entry) const override;
  void load(Limb* plain, const Limb* in) const override;

  [[nodiscard]] Bound stored_bound(Bound in_limbs) const override { return in_limbs; }
  [[nodiscard]] Bound inversion_bound() const override { return 1; }
  [[nodiscard]] std::optional<Bounds::Call> admit(Opcode opcode, Bound a, Bound b) const override;
  [[nodiscard]] Bounds::Call reduction(Bound bound) const override { return Bounds::reduce(bound); }
  [[nodiscard]] std::shared_ptr<const FormulaCode> compile(Pack formulas) const override;

 private:
  const Routines& scalar_;
  int parts_;
  Bounds bounds_;
  std::vector<Limbs> multiples_;
};

}  // namespace esidh::fp_asm
