#pragma once

#include <cstddef>

#include "parallel/function_ref.hpp"

namespace esidh::parallel {

/// Calls body(index) once for each index below `count`, on up to `threads` threads, and rethrows what it
/// throws. It is for work that comes before a team's first run: its threads are gone when it returns, so the
/// process may still fork, and it makes do with as many as the system will start.
void prepare_each(std::size_t count, int threads, FunctionRef<void(std::size_t index)> body);

}  // namespace esidh::parallel
