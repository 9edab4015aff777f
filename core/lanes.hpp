#pragma once

#include <memory>
#include <optional>

#include "core/bounds.hpp"
#include "core/element.hpp"
#include "core/fp_asm/lane_kernels.hpp"

namespace esidh::core {

/// The contract of the lane kernels. An element within the bound b has digits of at most b 2^(radix - 1) in
/// size, and a value of at most bM.
struct LaneBounds {
  /// Of a product, of a reduced element, and of everything that is stored.
  static constexpr Bound least = 1 + 1.0 / 64;
  static constexpr Bound most = 16;

  explicit LaneBounds(const fp_asm::LaneModulus& modulus);

  /// Each is empty if a sum could lose a bit.
  [[nodiscard]] static std::optional<Bounds::Call> sum(Bound a, Bound b);
  [[nodiscard]] std::optional<Bounds::Call> product(Bound a, Bound b) const;

  Bound product_limit;  ///< Of the operands' bounds, multiplied.
};

/// A field's vector back end: its kernels, and the way in and out of their form. All of it takes constant
/// time.
class Lanes {
 public:
  /// The radix with the fewest digit products for this prime.
  static fp_asm::LaneModulus modulus_for(const mpz_class& p);
  /// Null if the system refuses generated code. Keeps a reference to the field.
  static std::unique_ptr<const Lanes> open(const Field& field);

  [[nodiscard]] const fp_asm::LaneModulus& modulus() const { return modulus_; }
  [[nodiscard]] const fp_asm::LaneKernels& kernels() const { return kernels_; }
  [[nodiscard]] const fp_asm::LaneTimes& times() const { return times_; }
  [[nodiscard]] LaneBounds bounds() const { return LaneBounds(modulus_); }

  /// Tables hold elements in the usual limbs, but with the lanes' Montgomery factor. Unpacking only cuts them
  /// into digits.
  [[nodiscard]] Fp2 packed(const Fp2& a) const { return scaled(a, into_lanes_); }
  void unpack(Limb* out, const Limb* packed) const;
  /// Of an element within any bound.
  [[nodiscard]] Fp2 read(const Limb* in) const;

 private:
  explicit Lanes(const Field& field);
  static Fp2 scaled(const Fp2& a, const Fp& by) { return complex(real(a) * by, imaginary(a) * by); }

  const Field& field_;
  fp_asm::LaneModulus modulus_;
  fp_asm::LaneKernels kernels_;
  fp_asm::LaneTimes times_;
  Fp into_lanes_;
  Fp out_of_lanes_;
  std::shared_ptr<const void> code_;
};

}  // namespace esidh::core
