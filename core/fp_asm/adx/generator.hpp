#pragma once

#include <memory>

#include "core/fp_asm/routines.hpp"

namespace esidh::fp_asm::adx {

/// Generates MULX/ADX machine code for `routines.modulus`, and points the routines at it.
///
/// Returns the owner of the code, which is never writable and executable at once. Returns null, and
/// leaves `routines` alone, if the system refuses executable memory or is not x86-64. It does not ask cpuid.
std::shared_ptr<const void> generate_routines(Routines& routines, Binding binding);

}  // namespace esidh::fp_asm::adx
