#pragma once

#include <memory>

#include "core/fp_asm/avx2/digits.hpp"
#include "core/fp_asm/working_form.hpp"

namespace esidh::fp_asm::avx2 {

/// The routines work on this many columns at a time, since an FMA takes four cycles.
inline constexpr int group = 4;

/// Generates AVX2 and FMA code for these digits, and points the routines at it. They need rounding to
/// nearest.
///
/// Returns the owner of the code, or null if the system refuses executable memory or is not x86-64.
std::shared_ptr<const void> generate_routines(WorkingForm::FormRoutines& routines, const Digits& digits);

}  // namespace esidh::fp_asm::avx2
