#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/numbers/constant_time.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::core {

/// A secret m below a party's degree, with its digits in base 2 and in each odd prime of that degree.
/// Everything runs in constant time and without allocating; positions and counts are public.
class SecretScalar {
 public:
  explicit SecretScalar(const std::vector<PrimePower>& degree);
  /// One below any bound, with its bits only.
  explicit SecretScalar(const mpz_class& bound);
  SecretScalar(const SecretScalar&) = delete;
  SecretScalar& operator=(const SecretScalar&) = delete;
  ~SecretScalar() { clear(); }

  /// The bits of the largest secret.
  [[nodiscard]] int bits() const { return bits_; }

  /// Whether a little-endian integer of any length is below the degree.
  [[nodiscard]] bool in_range(std::span<const std::uint8_t> bytes) const;
  /// Whether a small number divides one that is in range.
  [[nodiscard]] bool is_multiple(std::span<const std::uint8_t> bytes, int of) const;
  /// Takes a secret that is in range.
  void load(std::span<const std::uint8_t> bytes);
  void clear();

  /// m mod ell^count, where ell is 2 or a prime of the degree.
  void residue(Limbs& out, int ell, int count) const;
  /// m modulo any divisor of the degree.
  void residue(Limbs& out, const mpz_class& modulus) const;
  /// The number whose base-ell digits are those of m from `first` up to `last`, excluded.
  /// Digits at negative positions are 0.
  [[nodiscard]] Limb digits(int ell, int first, int last) const;

 private:
  struct Expansion {
    int ell;
    std::vector<std::uint32_t> digits;
  };

  [[nodiscard]] const Expansion& expansion(int ell) const;

  Limbs degree_;
  int bits_;
  int limbs_;
  std::vector<Expansion> expansions_;
};

}  // namespace esidh::core
