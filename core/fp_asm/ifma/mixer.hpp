#pragma once

#include <memory>

#include "core/fp_asm/lanes/mixer.hpp"

namespace esidh::fp_asm::ifma {

/// The digits of the two multiples of p that make factors positive lie at these offsets from r12, as rows.
std::unique_ptr<lanes::Mixer> make_mixer(Xbyak::CodeGenerator& as, int width, int radix,
                                         std::array<std::ptrdiff_t, 2> lifts);

}  // namespace esidh::fp_asm::ifma
