#pragma once

#include <vector>

struct hwloc_topology;

namespace esidh::parallel {

/// Our kind for each of hwloc's, where 0 is the fastest.
///
/// hwloc tells cores apart by any difference, even half a percent in their top clock. Such cores are one kind
/// here, and so are cores of which nothing says which is the faster.
[[nodiscard]] std::vector<int> core_kinds(hwloc_topology* topology);

}  // namespace esidh::parallel
