#pragma once

#include "bench/measure/lineup.hpp"
#include "bench/measure/request.hpp"
#include "bench/results/results.hpp"

namespace esidh::bench {

// docs/measuring.md describes the method. Both functions throw Error, of kind `refused` as soon as any
// output is wrong.

/// Opens the request's contestants and times them.
Results measure(const Request& request, const Observer& observer = {});

/// Times a lineup under the request's limits and seed. The budget counts from `start`.
Results run_rounds(Lineup lineup, const Request& request, const Observer& observer = {},
                   Clock::time_point start = Clock::now());

}  // namespace esidh::bench
