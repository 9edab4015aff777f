#pragma once

#include <array>
#include <cstdint>

namespace esidh::fp_asm {

using Limb = std::uint64_t;

/// 1,536 bits and the two spare bits that lazy reduction needs.
inline constexpr int max_limbs = 25;
using Limbs = std::array<Limb, max_limbs>;

/// What a back end needs to know about p. Below, W = 2^(64 limbs), and R = 2^(64 rows()).
struct Modulus {
  int limbs = 0;
  int zero_limbs = 0;  ///< Low limbs of p + 1 that are zero.
  /// One more row of Montgomery reduction than there are limbs. Where spare bits are few, this brings a
  /// product back to just above p for less than conditional subtractions would cost.
  bool extra_row = false;
  Limbs p{};
  Limbs p_plus_1{};
  Limb minus_inverse = 0;  ///< -1/p mod 2^64.
  Limbs r_cubed{};         ///< R^3 mod p.

  [[nodiscard]] int rows() const { return limbs + (extra_row ? 1 : 0); }
};

struct Kernels;

/// Every kernel has this form, and ignores the operands that it has no use for. `k` is a multiple of p.
using Kernel = void (*)(Limb* out, const Limb* a, const Limb* b, const Limb* k, const Kernels& kernels);

/// The arithmetic of Fp or of Fp2, whose real and imaginary limbs lie end to end. Nothing is reduced below
/// p: core/bounds.hpp has the contract that keeps every intermediate value below W. `out` may be an
/// operand of add, sub and reduce, but not of mul and sqr.
struct Arithmetic {
  Kernel add = nullptr;     ///< a + b.
  Kernel sub = nullptr;     ///< a + k - b.
  Kernel reduce = nullptr;  ///< a - k if that is not negative, else a.
  /// ab/R. In Fp2, with t = (a0 + a1) b0, the parts are t + a1 (k - b0 - b1) and t + a0 (k - b0 + b1):
  /// three products and two reductions, and no double-width subtraction.
  Kernel mul = nullptr;
  Kernel sqr = nullptr;  ///< a^2/R. In Fp2, the parts are (a0 + a1)(a0 + k - a1) and 2 a0 a1.
};

struct Kernels {
  Modulus modulus;
  Arithmetic fp;
  Arithmetic fp2;
  Kernel montgomery_reduce = nullptr;  ///< a/R, for an integer a of twice the limbs.
};

}  // namespace esidh::fp_asm
