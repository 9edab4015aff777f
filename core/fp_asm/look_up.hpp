#pragma once

#include <cstddef>

#include "core/fp_asm/modulus.hpp"

namespace esidh::fp_asm {

/// Copies entry `index` of a table whose entries have `limbs` limbs, a multiple of 4, reading them all.
void look_up(Limb* out, const Limb* table, std::size_t entries, std::size_t limbs, Limb index);

}  // namespace esidh::fp_asm
