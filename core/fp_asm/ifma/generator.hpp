#pragma once

#include <memory>

#include "core/fp_asm/ifma/digits.hpp"
#include "core/fp_asm/lanes/form.hpp"

namespace esidh::fp_asm::ifma {

/// Generates the AVX-512 IFMA subroutines for these digits, in 4 or 8 lanes. Returns null if the system
/// refuses executable memory or is not x86-64.
std::shared_ptr<const lanes::Compiler> generate_subroutines(const Digits& digits, int width);

}  // namespace esidh::fp_asm::ifma
