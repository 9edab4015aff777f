#pragma once

#include <vector>

#include "bench/measure/lineup.hpp"

// From the lists of a request to sets and options. Every call throws Error.

namespace esidh::bench {

/// A contestant on this set, without any option.
Contestant contestant_on(const Parameters& set, Job job);

/// Every combination of the request's options, with a definite back end and no cores: for a prime, without
/// variants, and for a set.
std::vector<Choice> combinations(const Request& request, const mpz_class& prime);
std::vector<Choice> combinations(const Request& request, const Parameters& set);

/// The sets that this library is measured on: the request's, or else those of its peers, or else the
/// defaults.
std::vector<Parameters> sets_to_measure(const Request& request, const std::vector<Parameters>& of_peers = {});

}  // namespace esidh::bench
