// This is built instead of the generator where the target is not x86-64.

#include "core/fp_asm/adx/generator.hpp"

namespace esidh::fp_asm::adx {

std::shared_ptr<const void> generate_routines(Routines& /*routines*/, Binding /*binding*/) { return nullptr; }

}  // namespace esidh::fp_asm::adx
