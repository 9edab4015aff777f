#pragma once

#include <memory>

#include "core/fp_asm/kernels.hpp"

namespace esidh::fp_asm {

enum class Binding {
  prime,  ///< The code holds p.
  shape,  ///< It reads p from the kernels' modulus, which may change to any with the same limbs and zero
          ///< limbs (at least one).
};

/// Generates MULX/ADX machine code for `kernels.modulus`, and points the kernels at it.
///
/// Returns the owner of the code, which is never writable and executable at once. Returns null, and
/// leaves `kernels` alone, if the system refuses executable memory or is not x86-64. It does not ask cpuid.
std::shared_ptr<const void> generate_kernels(Kernels& kernels, Binding binding = Binding::prime);

}  // namespace esidh::fp_asm
