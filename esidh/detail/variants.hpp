#pragma once

#include <vector>

#include "esidh/detail/operations.hpp"
#include "strategies/phase_spec.hpp"

namespace esidh::detail {

/// The variants for a Bob whose degree has this many primes.
std::vector<Variant> variants_for(std::size_t primes);

/// What a party computes in a phase. Alice, who has one part, always follows SIDH.
strategies::PhaseSpec describe_phase(Variant variant, strategies::PhaseKind kind, const Shape& shape,
                                     Role role);

/// An isogeny from a given kernel.
strategies::PhaseSpec describe_chain(std::vector<strategies::Part> parts, int riders);

}  // namespace esidh::detail
