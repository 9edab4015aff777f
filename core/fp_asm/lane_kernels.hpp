#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/fp_asm/kernels.hpp"

// The contract between the field and a vector back end. Another instruction set is one more file that fills
// LaneKernels, with its own widths.

namespace esidh::fp_asm {

/// In lanes, a part of an element is the sum of x_j 2^(radix j), with integers x_j of either sign held as
/// doubles. An element of Fp2 has its two parts' digits side by side. Arithmetic is modulo a multiple M of p
/// that is -1 modulo 2^radix, in Montgomery form with R = 2^(radix digits).
struct LaneModulus {
  int radix = 0;
  int digits = 0;
  int zero_digits = 0;             ///< Low digits of M + 1 that are zero; at least one.
  std::vector<double> m_plus_1{};  ///< Its digits, each at most 2^(radix - 1) in size.
  double top_inverse = 0;          ///< 2^(radix (digits - 2))/M.
};

struct Operands {
  Limb* out;
  const Limb* a;
  const Limb* b;
};

/// Several independent products in Fp2 at once.
using PackedKernel = void (*)(const Operands* operands);

inline constexpr int max_width = 8;

/// Estimates in picoseconds, by which products are packed and back ends chosen.
struct LaneTimes {
  std::array<std::int64_t, max_width + 1> mul{}, sqr{};  ///< By the number of products in a call.
  std::int64_t add = 0;
  std::int64_t reduce = 0;
};

struct LaneKernels {
  int width = 0;          ///< The most products that one call takes.
  int formula_width = 0;  ///< The fewest that fill the lanes, and so what a formula alone should look for.
  /// a + b, a - b, and `reduce`: a + kb, with its digits and its value back at their smallest. k is one
  /// double, -1, 0 or 1.
  Arithmetic linear;
  /// By the number of products, from 1 to `width`.
  std::array<PackedKernel, max_width + 1> mul{}, sqr{};
};

/// Generates AVX2 and FMA code, as generate_kernels() does for MULX. The kernels need rounding to nearest.
std::shared_ptr<const void> generate_avx2_kernels(LaneKernels& kernels, const LaneModulus& modulus);
LaneTimes avx2_times(const LaneModulus& modulus);

/// While it lives, this thread rounds to nearest and does not trap on inexact results, whatever its caller
/// chose.
class NearestRounding {
 public:
  NearestRounding();
  NearestRounding(const NearestRounding&) = delete;
  NearestRounding& operator=(const NearestRounding&) = delete;
  ~NearestRounding();  // NOLINT(performance-trivially-destructible): only where there are no lanes

 private:
  [[maybe_unused]] unsigned replaced_ = 0;
  [[maybe_unused]] bool changed_ = false;
};

}  // namespace esidh::fp_asm
