#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parallel/machine/layout.hpp"

namespace esidh::parallel {

/// The physical cores that the calling thread may use now, at least 1: those in its affinity mask (or in
/// the OpenMP places, where OpenMP has bound it to one), capped by the CPU quota rounded down and by OpenMP's
/// thread limit.
[[nodiscard]] int available_cores();

/// The cores to take when nobody has named a number: those available, capped by OMP_NUM_THREADS.
[[nodiscard]] int default_cores(int available = available_cores());

/// How many of these CPUs are on a slower kind of core than the fastest of them.
[[nodiscard]] int count_slow_cores(const std::vector<int>& cpus);

/// What a measurement should record about the machine.
struct Machine {
  std::string cpu_model;
  int packages = 1;
  int physical_cores = 1;
  int logical_cpus = 1;
  int available_cores = 1;
  std::vector<int> cores_by_kind;   ///< The physical cores of each kind, from the fastest.
  std::optional<double> cpu_quota;  ///< It is a number of CPUs.
  std::vector<CacheInfo> caches;
  std::vector<int> placement;  ///< The system's numbers of the CPUs that a full team would take now.
};

[[nodiscard]] Machine describe_machine();

}  // namespace esidh::parallel
