// Built instead of generator.cpp where the target is not x86-64.

#include "core/fp_asm/generator.hpp"

namespace esidh::fp_asm {

std::shared_ptr<const void> generate_kernels(Kernels& /*kernels*/, Binding /*binding*/) { return nullptr; }

}  // namespace esidh::fp_asm
