#pragma once

#include <string>
#include <vector>

#include "esidh/parameters.hpp"

namespace esidh::primes {

/// One line for each way in which a set leaves small primes of p + 1 out of its degrees, with the option of
/// `params make` that takes them in. A further line says if p + 1 is too lopsided for an exchange.
std::vector<std::string> unused_parts(const Parameters& set);

}  // namespace esidh::primes
