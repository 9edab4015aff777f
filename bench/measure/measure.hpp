#pragma once

#include "bench/measure/lineup.hpp"

// docs/measuring.md describes the method. Every function throws Error, of kind `refused` as soon as any
// output is wrong.

namespace esidh::bench {

/// Opens the request's contestants and times them.
Results measure(const Request& request, const Observer& observer = {});

/// Times a lineup under the request's limits and seed.
Results run_rounds(Lineup lineup, const Request& request, const Observer& observer = {});

// Each job opens its own contestants, in a file of its name. An interruption leaves some out.
Lineup open_exchanges(const Request& request, int available_cores, const Observer& observer);
Lineup open_kems(const Request& request, int available_cores, const Observer& observer);
Lineup open_chains(const Request& request, int available_cores, const Observer& observer);
Lineup open_operations(const Request& request, int available_cores, const Observer& observer);

}  // namespace esidh::bench
