#pragma once

#include "core/fp_asm/kernels.hpp"

namespace esidh::core {

/// Points every kernel at plain C++ that runs on any 64-bit CPU.
void use_portable_kernels(fp_asm::Kernels& kernels);

}  // namespace esidh::core
