#pragma once

#include <atomic>
#include <cstddef>

#include "parallel/team.hpp"

namespace esidh::parallel {

/// Calls body(index, thread) once for each index below `count`. Whichever thread is free takes the next.
/// Returns the threads that the team had.
template <class Body>
int for_each_index(Team& team, std::size_t count, Body&& body) {
  std::atomic<std::size_t> next = 0;
  return team.run([&](int thread, int /*threads*/) {
    for (std::size_t index = next++; index < count; index = next++) body(index, thread);
  });
}

}  // namespace esidh::parallel
