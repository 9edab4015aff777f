#pragma once

#include <array>
#include <vector>

#include "core/field/element.hpp"

namespace esidh::core {

/// The roots in Fp2, each once, of f[0] + f[1] x + f[2] x^2 + f[3] x^3. Any coefficient may be 0, but not all.
std::vector<Fp2> roots_var(const std::array<Fp2, 4>& f);

}  // namespace esidh::core
