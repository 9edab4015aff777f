#include "parallel/topology.hpp"

#include <algorithm>

#include "parallel/affinity.hpp"
#include "parallel/openmp.hpp"
#include "parallel/quota.hpp"
#include "parallel/reservation.hpp"

namespace esidh::parallel {

int available_cores() {
  const CpuSet mask = thread_affinity();
  if (mask.count() == 0) return 1;
  const CpuSet& allowed = cpus_for_team(mask);
  int limit = std::min(allowed.count(), thread_limit());
  if (const auto quota = cpu_quota(); quota && *quota < limit) limit = static_cast<int>(*quota);
  if (limit <= 1) return 1;  // Known without the topology, which is slow to load.
  return std::clamp(machine_layout().cores_in(allowed), 1, limit);
}

Machine describe_machine() {
  const Layout& layout = machine_layout();
  Machine machine;
  machine.cpu_model = layout.cpu_model;
  machine.packages = layout.packages;
  machine.physical_cores = static_cast<int>(layout.cores.size());
  machine.logical_cpus = 0;
  for (const Core& core : layout.cores) machine.logical_cpus += static_cast<int>(core.cpus.size());
  machine.available_cores = available_cores();
  machine.cpu_quota = cpu_quota();
  machine.caches = layout.caches;
  machine.placement = cpus_for(machine.available_cores);
  return machine;
}

}  // namespace esidh::parallel
