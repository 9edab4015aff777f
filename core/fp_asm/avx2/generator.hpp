#pragma once

#include <memory>

#include "core/fp_asm/avx2/digits.hpp"
#include "core/fp_asm/lanes/form.hpp"

namespace esidh::fp_asm::avx2 {

/// Generates the AVX2 and FMA subroutines for these digits. Returns null if the system refuses executable
/// memory or is not x86-64.
std::shared_ptr<const lanes::Compiler> generate_subroutines(const Digits& digits);

}  // namespace esidh::fp_asm::avx2
