// This is built instead of the generator where the target is not x86-64.

#include "core/fp_asm/ifma/generator.hpp"

namespace esidh::fp_asm::ifma {

std::shared_ptr<const lanes::Compiler> generate_subroutines(const Digits& /*digits*/, int /*width*/) {
  return nullptr;
}

}  // namespace esidh::fp_asm::ifma
