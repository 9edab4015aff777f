#pragma once

#include <optional>

#include "esidh/parameters.hpp"
#include "primes/space.hpp"

namespace esidh::primes {

/// The set that a search's primes are measured against: the eSIDH paper's for the level, or without a level
/// the built-in eSIDH set whose prime is nearest to this many bits.
Parameters rival_set(const std::optional<Level>& level, int bits);

}  // namespace esidh::primes
