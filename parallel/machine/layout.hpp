#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "parallel/machine/affinity.hpp"

namespace esidh::parallel {

/// One kind of data or unified cache.
struct CacheInfo {
  int level = 0;
  std::uint64_t bytes = 0;
  int cpus_sharing = 0;  ///< Logical CPUs.

  auto operator<=>(const CacheInfo&) const = default;
};

/// A physical core.
struct Core {
  std::vector<int> cpus;  ///< Its hardware threads.
  int cluster = 0;        ///< The cores of a cluster share a package and their last cache.
  int package = 0;
  int kind = 0;  ///< The fastest kind is 0, such as the performance cores of a hybrid processor.

  /// The first of its hardware threads in `allowed`, or -1.
  [[nodiscard]] int first_cpu_in(const CpuSet& allowed) const;
};

/// A whole machine, whatever part of it a process may use. Clusters, packages and kinds are numbered from 0.
struct Layout {
  std::string cpu_model = "unknown";
  int packages = 1;
  int clusters = 1;
  int kinds = 1;
  std::vector<Core> cores;
  std::vector<CacheInfo> caches;  ///< Each kind once, by level.

  /// How many cores have a hardware thread in `allowed`.
  [[nodiscard]] int cores_in(const CpuSet& allowed) const;
  /// The kind of the core that has this CPU.
  [[nodiscard]] int kind_of(int cpu) const;
};

/// This machine, read on the first call. Where hwloc fails, each allowed CPU counts as a core.
[[nodiscard]] const Layout& machine_layout();

/// An imagined machine in hwloc's notation, such as "package:2 l3:1 core:4 pu:2".
/// Throws std::invalid_argument.
[[nodiscard]] Layout synthetic_layout(const std::string& description);

}  // namespace esidh::parallel
