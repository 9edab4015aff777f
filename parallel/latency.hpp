#pragma once

#include <cstddef>

#include "parallel/team.hpp"

namespace esidh::parallel {

/// Nanoseconds from the end of an awaited task to the start of the task on another core that waits for it:
/// the tenth percentile over chains of empty tasks passed round the team. 0 if the team gets one thread.
/// With a payload, each task also reads that many bytes which the task before it wrote.
[[nodiscard]] double measure_handoff_ns(Team& team, std::size_t payload_bytes = 0, int chains = 50);

/// Nanoseconds for Team::run with an empty body, pinning included: the tenth percentile.
[[nodiscard]] double measure_region_ns(Team& team);

/// Nanoseconds for an empty parallel region of a team that is gathered already: the tenth percentile.
[[nodiscard]] double measure_fork_ns(Team& team);

}  // namespace esidh::parallel
