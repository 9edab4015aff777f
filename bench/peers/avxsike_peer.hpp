#pragma once

#include <memory>
#include <vector>

#include "bench/peers/functions.hpp"
#include "bench/peers/implementation.hpp"

// AVXSIKE's functions have PQCrypto-SIDH's names, but return nothing. Its build for latency takes the same
// bytes, and its build for throughput takes vectors, with one exchange in each lane.

namespace esidh::bench {

/// Whether the library is one of those builds, as its other symbols show.
bool is_avxsike(void* library);
/// The exchanges that it runs at once, or 0 for the build for latency.
int avxsike_batch(void* library);

/// Calls the four functions of the build for throughput, on one item up to its batch.
std::unique_ptr<Implementation> open_avxsike_batch(std::vector<Function> functions, std::size_t prime_bits);

}  // namespace esidh::bench
