#pragma once

#include <map>
#include <span>

#include "core/compiler/program.hpp"
#include "core/field/element.hpp"

namespace esidh::core {

/// The cyclotomic subgroup: the p + 1 elements of Fp2 whose norm is 1, where pairings have their values.
/// There an inverse is a conjugate, and a cube takes 2M + 1S in Fp. For public data. Immutable.
class UnitCircle {
 public:
  /// `primes` are those that elements are raised to.
  UnitCircle(const Field& field, const std::vector<PrimePower>& primes);

  [[nodiscard]] const Field& field() const { return field_; }
  /// Takes each z to z^(p - 1), which is on the circle. None may be 0.
  static void onto_var(std::span<Fp2> zs);
  [[nodiscard]] Fp2 raised_var(Fp2 z, const Factored& n) const {
    raise_var({&z, 1}, n);
    return z;
  }
  /// The same in place. The elements share the lanes.
  void raise_var(std::span<Fp2> zs, const Factored& n) const;

  /// The circle computes in lanes if even a single square is faster there, and else in the usual limbs.
  [[nodiscard]] const WorkingForm& form() const { return field_.form(over_); }
  /// These change elements in that form, which lie end to end. `work` has work_limbs() for each of them.
  void raise(std::span<Limb> zs, PrimePower n, Limb* work) const;
  void multiply(std::span<Limb> zs, const Limb* factors, Limb* work) const;
  [[nodiscard]] std::size_t work_limbs() const { return work_limbs_; }

  [[nodiscard]] const Program& power_program(int ell) const { return powers_.at(ell); }

 private:
  /// `stored` has the elements in the circle's form, and gets their powers.
  void raise_by_signed_digits_var(std::span<const Fp2> zs, const mpz_class& n, std::span<Limb> stored,
                                  Limb* work) const;
  /// The second argument of element i lies i strides behind `second`.
  void update(const Program& program, std::span<Limb> zs, const Limb* second, std::size_t stride,
              Limb* work) const;

  const Field& field_;
  Over over_;
  Program product_;
  std::map<int, Program> powers_;
  std::map<int, Program> runs_;  ///< In lanes, these raise to several factors of a small prime in one call.
  std::size_t work_limbs_;
};

}  // namespace esidh::core
