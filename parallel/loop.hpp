#pragma once

#include <atomic>
#include <cstddef>

#include "parallel/handicap.hpp"
#include "parallel/team.hpp"

namespace esidh::parallel {

/// Calls body(index, thread) once for each index below `count`. The fastest thread takes the first, the
/// second fastest the second and so on. After those, whichever thread is free takes the next. Returns the
/// threads that the team had.
template <class Body>
int deal_indices(Team& team, std::size_t count, Body&& body) {
  std::atomic<std::size_t> further = 0;
  return team.run([&](int thread, int threads) {
    const int first = threads == team.size() ? team.meter().rank_of(thread) : thread;
    for (std::size_t index = first; index < count; index = threads + further++) body(index, thread);
  });
}

/// The same for independent jobs, of which the longest should come first. A Handicap slows them.
template <class Body>
int for_each_index(Team& team, std::size_t count, Body&& body) {
  return deal_indices(team, count, [&](std::size_t index, int thread) {
    Worker(thread).perform([&] { body(index, thread); });
  });
}

}  // namespace esidh::parallel
