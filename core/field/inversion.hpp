#pragma once

#include "core/fp_asm/routines.hpp"
#include "core/numbers/constant_time.hpp"

namespace esidh::core {

/// Routines for 1/a in Montgomery form, in constant time, with 1/0 = 0. Operand and result are below p.
void invert_fp(Limb* out, const Limb* a, const Limb* b, const Limb* k, const fp_asm::Routines& routines);
void invert_fp2(Limb* out, const Limb* a, const Limb* b, const Limb* k, const fp_asm::Routines& routines);

/// The batches of 60 division steps that one inversion takes.
int inversion_batches(const fp_asm::Modulus& modulus);

}  // namespace esidh::core
