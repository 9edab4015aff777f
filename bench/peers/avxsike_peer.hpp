#pragma once

#include <memory>
#include <string>

#include "bench/peers/implementation.hpp"

// AVXSIKE's functions have PQCrypto-SIDH's names, but return nothing. Its build for latency takes the same
// bytes, and its build for throughput takes vectors, with one exchange in each lane.

namespace esidh::bench {

/// Whether the library is one of those builds, as its other symbols show.
bool is_avxsike(void* library);
/// The exchanges that it runs at once, or 0 for the build for latency.
int avxsike_batch(void* library);

/// Calls its four functions, which it must have, with the sizes of this set. The build for throughput takes
/// from one item up to its batch, laid end to end.
std::unique_ptr<Implementation> open_avxsike(const std::string& path, void* library,
                                             const Parameters& parameters);

}  // namespace esidh::bench
