#pragma once

#include <cstdint>
#include <span>

#include "core/numbers/constant_time.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::core {

/// The map m -> (b + md)/(1 + mc) modulo a degree, with public b, c and d and a secret m. Each prime of the
/// degree must divide mc.
struct SecretFraction {
  Factored degree;
  mpz_class b, c, d;  ///< Below the degree.

  /// Both are little-endian, and below the degree. Constant time in m.
  void apply(std::span<std::uint8_t> out, std::span<const std::uint8_t> m) const;
};

}  // namespace esidh::core
