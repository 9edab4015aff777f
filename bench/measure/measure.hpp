#pragma once

#include "bench/measure/lineup.hpp"

// docs/measuring.md describes the method. Every function throws Error, of kind `refused` as soon as any
// output is wrong.

namespace esidh::bench {

/// Opens the request's contestants and times them.
Results measure(const Request& request, const Observer& observer = {});

/// Times a lineup under the request's limits and seed.
Results run_rounds(Lineup lineup, const Request& request, const Observer& observer = {});

/// Opens the request's contestants. An interruption leaves some out.
Lineup open_lineup(const Request& request, int available_cores, const Observer& observer);
/// Does that for single operations, which have no inputs to draw and no outputs to check.
Lineup open_operations(const Request& request, const Observer& observer);

/// The names of the built-in sets whose exchanges a peer's library implements.
std::vector<std::string> sets_of_peer(const std::string& path);

}  // namespace esidh::bench
