#include "parallel/topology.hpp"

#include <algorithm>

#include "parallel/machine/affinity.hpp"
#include "parallel/machine/quota.hpp"
#include "parallel/openmp.hpp"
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

int default_cores(int available) { return std::min(available, default_threads().value_or(available)); }

int count_slow_cores(const std::vector<int>& cpus) {
  std::vector<int> kinds(cpus.size());
  std::ranges::transform(cpus, kinds.begin(), [](int cpu) { return machine_layout().kind_of(cpu); });
  return static_cast<int>(
      std::ranges::count_if(kinds, [&](int kind) { return kind > std::ranges::min(kinds); }));
}

Machine describe_machine() {
  const Layout& layout = machine_layout();
  Machine machine;
  machine.cpu_model = layout.cpu_model;
  machine.packages = layout.packages;
  machine.physical_cores = static_cast<int>(layout.cores.size());
  machine.logical_cpus = 0;
  for (const Core& core : layout.cores) machine.logical_cpus += static_cast<int>(core.cpus.size());
  machine.cores_by_kind.resize(layout.kinds);
  for (const Core& core : layout.cores) ++machine.cores_by_kind[core.kind];
  machine.available_cores = available_cores();
  machine.cpu_quota = cpu_quota();
  machine.caches = layout.caches;
  machine.placement = cpus_for(machine.available_cores);
  return machine;
}

}  // namespace esidh::parallel
