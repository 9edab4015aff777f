#pragma once

#include <string>
#include <string_view>

#include "esidh/parameters.hpp"

namespace esidh::primes {

/// A script for "sage", "magma" or "gp" that defines p, the field Fp2 with its i, the curve E, the degrees
/// alice_degree and bob_degree, and the points PA, QA, PB and QB, with P - Q as in the set. A basis on the
/// twist is xPB, xQB and xPQB instead, or likewise for Alice. Throws Error.
std::string export_parameters(const Parameters& parameters, std::string_view system);

}  // namespace esidh::primes
