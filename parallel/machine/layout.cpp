#include "parallel/machine/layout.hpp"

#include <hwloc.h>
#include <pthread.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>

#include "parallel/machine/core_kinds.hpp"
#include "support/fork_safe.hpp"

namespace esidh::parallel {
namespace {

using Topology = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;

/// hwloc takes a lock of its own and loads plugins, which a child must not find half done. So a fork waits
/// for the few milliseconds in which a thread is inside hwloc.
constinit std::mutex inside_hwloc;
[[maybe_unused]] const int hwloc_fork_handlers =
    pthread_atfork([] { inside_hwloc.lock(); }, [] { inside_hwloc.unlock(); }, [] { inside_hwloc.unlock(); });

Topology new_topology() {
  hwloc_topology_t topology = nullptr;
  if (hwloc_topology_init(&topology) != 0) topology = nullptr;
  return {topology, &hwloc_topology_destroy};
}

/// Numbers the distinct keys 0, 1, 2, ... as they first appear.
template <class Key>
int number_of(const Key& key, std::map<Key, int>& numbers) {
  return numbers.try_emplace(key, static_cast<int>(numbers.size())).first->second;
}

Layout layout_of(hwloc_topology_t topology) {
  Layout layout;
  const std::vector<int> kinds = core_kinds(topology);
  std::map<hwloc_obj_t, int> cores;
  std::map<hwloc_obj_t, int> packages;
  std::map<std::pair<hwloc_obj_t, hwloc_obj_t>, int> clusters;
  std::set<CacheInfo> caches;
  for (hwloc_obj_t cpu = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PU, 0); cpu != nullptr;
       cpu = cpu->next_cousin) {
    hwloc_obj_t core = cpu;
    hwloc_obj_t shared_cache = nullptr;
    hwloc_obj_t package = nullptr;
    for (hwloc_obj_t above = cpu->parent; above != nullptr; above = above->parent) {
      const int cpus = hwloc_bitmap_weight(above->cpuset);
      if (above->type == HWLOC_OBJ_CORE) core = above;
      if (above->type == HWLOC_OBJ_PACKAGE) package = above;
      if (hwloc_obj_type_is_dcache(above->type) != 0) {
        caches.insert({static_cast<int>(above->attr->cache.depth), above->attr->cache.size, cpus});
        if (cpus > hwloc_bitmap_weight(core->cpuset)) shared_cache = above;
      }
      if (const char* model = hwloc_obj_get_info_by_name(above, "CPUModel")) layout.cpu_model = model;
    }
    layout.cores.resize(number_of(core, cores) + 1);  // The hardware threads of a core come together.
    layout.cores.back().cpus.push_back(static_cast<int>(cpu->os_index));
    layout.cores.back().cluster = number_of(std::pair(package, shared_cache), clusters);
    layout.cores.back().package = number_of(package, packages);
    const int reported_kind = hwloc_cpukinds_get_by_cpuset(topology, cpu->cpuset, 0);
    layout.cores.back().kind = reported_kind < 0 ? 0 : kinds.at(reported_kind);
    layout.kinds = std::max(layout.kinds, layout.cores.back().kind + 1);
  }
  layout.cpu_model.erase(layout.cpu_model.find_last_not_of(' ') + 1);
  layout.packages = static_cast<int>(packages.size());
  layout.clusters = static_cast<int>(clusters.size());
  layout.caches.assign(caches.begin(), caches.end());
  return layout;
}

/// Loads only CPUs and caches, and those of the whole machine: masks and cpusets may change later.
bool load_cheaply(hwloc_topology_t topology) {
  hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
  hwloc_topology_set_icache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
  // The x86 component moves the calling thread to every CPU in turn, to learn what Linux has told.
  hwloc_topology_set_components(topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
  hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  return hwloc_topology_load(topology) == 0;
}

Layout read_machine() {
  const std::lock_guard lock(inside_hwloc);
  const CpuSet allowed = thread_affinity();
  if (const Topology topology = new_topology(); topology && load_cheaply(topology.get())) {
    Layout layout = layout_of(topology.get());
    if (layout.cores_in(allowed) > 0) return layout;
  }
  Layout flat;
  for (int cpu = 0; cpu < CpuSet::capacity; ++cpu) {
    if (allowed.contains(cpu)) flat.cores.push_back({.cpus = {cpu}});
  }
  return flat;
}

}  // namespace

int Core::first_cpu_in(const CpuSet& allowed) const {
  const auto found = std::find_if(cpus.begin(), cpus.end(), [&](int cpu) { return allowed.contains(cpu); });
  return found == cpus.end() ? -1 : *found;
}

int Layout::cores_in(const CpuSet& allowed) const {
  return static_cast<int>(std::count_if(cores.begin(), cores.end(),
                                        [&](const Core& core) { return core.first_cpu_in(allowed) >= 0; }));
}

int Layout::kind_of(int cpu) const {
  const auto core =
      std::ranges::find_if(cores, [&](const Core& each) { return each.first_cpu_in({cpu}) >= 0; });
  return core == cores.end() ? 0 : core->kind;
}

const Layout& machine_layout() {
  return support::once_per_process([] { return read_machine(); });
}

Layout synthetic_layout(const std::string& description) {
  const std::lock_guard lock(inside_hwloc);
  const Topology topology = new_topology();
  if (!topology || hwloc_topology_set_synthetic(topology.get(), description.c_str()) != 0 ||
      hwloc_topology_load(topology.get()) != 0) {
    throw std::invalid_argument("'" + description +
                                "' is no topology; write it like 'package:2 core:4 pu:2'");
  }
  return layout_of(topology.get());
}

}  // namespace esidh::parallel
