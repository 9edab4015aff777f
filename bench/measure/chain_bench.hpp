#pragma once

#include <string>

#include "bench/measure/request.hpp"
#include "bench/tables/table.hpp"

namespace esidh::bench {

struct ChainRequest {
  std::string prime;
  std::string degree{};  ///< Default: the part of p + 1 whose primes are at most 127.
  int points = 3;
};

/// Times IsogenyChain on y^2 = x^3 + 6x^2 + x, for the request's cores, schedules and back ends. Each round
/// has a fresh random kernel and points, and every image is compared with that of an untimed one-core chain
/// with the other schedule. Throws Error.
Table measure_chain(const ChainRequest& given, const Request& request, const Observer& observer);

}  // namespace esidh::bench
