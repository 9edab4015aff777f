#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/bounds.hpp"
#include "core/constant_time.hpp"

namespace esidh::core {

/// With `avx2`, programs run in lanes, and everything else on the best of the other two.
enum class Backend { portable, adx, avx2 };

class Lanes;

/// Fp and Fp2 = Fp(i) for one prime p = 3 mod 4, with the kernels that compute in them. Immutable.
///
/// An element of Fp is limbs() limbs in Montgomery form, and one of Fp2 is two of those.
class Field {
 public:
  static constexpr int max_bits = 1536;

  /// The scalar back end that this CPU runs fastest.
  static Backend best_backend();
  /// The limbs, zero limbs and rows of reduction for a number of any size, without its constants.
  static fp_asm::Modulus layout_for(const mpz_class& p);
  /// The same with the constants, for a prime that a field can have.
  static fp_asm::Modulus modulus_for(const mpz_class& p);

  /// Takes `backend` on trust, but falls back to the portable one if the system refuses generated code.
  Field(const mpz_class& p, Backend backend);
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;
  ~Field();

  [[nodiscard]] const mpz_class& prime() const { return prime_; }
  [[nodiscard]] Backend backend() const {
    return lanes_ ? Backend::avx2 : code_ ? Backend::adx : Backend::portable;
  }
  [[nodiscard]] int limbs() const { return kernels_.modulus.limbs; }
  /// The limbs of `count` elements of Fp2.
  [[nodiscard]] std::size_t fp2_limbs(std::size_t count = 1) const { return 2 * count * limbs(); }
  /// The same in the form that programs compute in (working_form.hpp).
  [[nodiscard]] std::size_t working_limbs(std::size_t count = 1) const { return count * working_limbs_; }
  /// Null on a scalar back end.
  [[nodiscard]] const Lanes* lanes() const { return lanes_.get(); }
  /// The bytes of an encoded element of Fp.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] const fp_asm::Kernels& kernels() const { return kernels_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// k p, for k up to bounds().limit().
  [[nodiscard]] const Limb* multiple(int k) const { return multiples_[k].data(); }
  /// 1 in Fp.
  [[nodiscard]] const Limb* one() const { return one_.data(); }

  /// Reads `parts` little-endian elements of Fp into Montgomery form. False if one is not below p.
  bool decode_var(Limb* out, const std::uint8_t* bytes, int parts) const;
  /// Writes `parts` elements of Fp at rest as little-endian integers below p.
  void encode(std::uint8_t* bytes, const Limb* in, int parts) const;

  void from_integer_var(Limb* out, const mpz_class& value) const;
  [[nodiscard]] mpz_class to_integer_var(const Limb* in) const;

 private:
  void enter_montgomery_form(Limb* out, const fp_asm::Limbs& integer) const;
  [[nodiscard]] fp_asm::Limbs leave_montgomery_form(const Limb* in) const;

  mpz_class prime_;
  fp_asm::Kernels kernels_;
  Bounds bounds_;
  std::size_t bytes_;
  fp_asm::Limbs one_;
  fp_asm::Limbs r_squared_;
  std::vector<fp_asm::Limbs> multiples_;
  std::shared_ptr<const void> code_;
  std::unique_ptr<const Lanes> lanes_;
  std::size_t working_limbs_ = fp2_limbs();
};

}  // namespace esidh::core
