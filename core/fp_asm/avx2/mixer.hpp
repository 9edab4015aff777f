#pragma once

#include <memory>

#include "core/fp_asm/lanes/mixer.hpp"

namespace esidh::fp_asm::avx2 {

std::unique_ptr<lanes::Mixer> make_mixer(Xbyak::CodeGenerator& as);

}  // namespace esidh::fp_asm::avx2
