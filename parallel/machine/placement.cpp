#include "parallel/machine/placement.hpp"

#include <algorithm>
#include <tuple>

namespace esidh::parallel {
namespace {

/// The first index below `count` with the greatest rank.
template <class Rank>
int best_index(int count, Rank rank) {
  int best = 0;
  for (int index = 1; index < count; ++index) {
    if (rank(best) < rank(index)) best = index;
  }
  return best;
}

}  // namespace

Placement::Placement(const Layout& layout)
    : layout_(layout),
      clusters_(layout.clusters),
      cores_in_package_(layout.packages),
      vacant_(layout.cores.size()) {
  offered_.reserve(layout.cores.size());
  suspects_.reserve(layout.cores.size());
  for (int index = 0; const Core& core : layout.cores) {
    clusters_[core.cluster].package = core.package;
    for (const int cpu : core.cpus) {
      if (cpu >= std::ssize(core_of_cpu_)) core_of_cpu_.resize(cpu + 1, -1);
      core_of_cpu_[cpu] = index;
    }
    ++index;
  }
}

int Placement::core_of(int cpu) const {
  return cpu >= 0 && cpu < std::ssize(core_of_cpu_) ? core_of_cpu_[cpu] : -1;
}

void Placement::count_allowed_cores(const CpuSet& allowed, int kind) {
  for (Cluster& cluster : clusters_) cluster.free_cores = 0;
  std::fill(cores_in_package_.begin(), cores_in_package_.end(), 0);
  for (const Core& core : layout_.cores) {
    if (core.kind != kind || core.first_cpu_in(allowed) < 0) continue;
    ++clusters_[core.cluster].free_cores;
    ++cores_in_package_[core.package];
  }
}

/// One cache for the whole team matters most, then one package, then leaving the caller where it is.
int Placement::first_cluster(int caller_cpu, int threads) const {
  const int caller_core = core_of(caller_cpu);
  const int home = caller_core < 0 ? 0 : layout_.cores[caller_core].cluster;
  return best_index(layout_.clusters, [&](int index) {
    const auto [package, cores] = clusters_[index];
    return std::tuple(cores > 0, cores >= threads, cores_in_package_[package] >= threads, index == home,
                      package == clusters_[home].package, cores);
  });
}

int Placement::next_cluster(int package) const {
  return best_index(layout_.clusters, [&](int index) {
    const Cluster& cluster = clusters_[index];
    return std::tuple(cluster.free_cores > 0, cluster.package == package, cluster.free_cores);
  });
}

void Placement::offer_kind(int kind, const CpuSet& allowed, int caller_cpu, int threads) {
  const auto faster = static_cast<int>(offered_.size());
  count_allowed_cores(allowed, kind);
  for (int cluster = first_cluster(caller_cpu, threads - faster);
       std::ssize(offered_) < threads && clusters_[cluster].free_cores > 0;
       cluster = next_cluster(clusters_[cluster].package)) {
    for (int index = 0; const Core& core : layout_.cores) {
      if (core.kind == kind && core.cluster == cluster && core.first_cpu_in(allowed) >= 0)
        offered_.push_back(index);
      ++index;
    }
    clusters_[cluster].free_cores = 0;
  }
  // With a slow core to spare, a thread could stay on it and leave a fast one idle.
  if (faster > 0 && std::ssize(offered_) > threads) offered_.resize(threads);
}

void Placement::suspect(int cpu) {
  const int core = core_of(cpu);
  if (core < 0) return;
  std::erase(suspects_, core);
  suspects_.insert(suspects_.begin(), core);
}

int Placement::offer(const CpuSet& allowed, int caller_cpu, int threads, int spare) {
  CpuSet trusted = allowed;
  for (int i = 0; i < std::min<int>(spare, std::ssize(suspects_)) && layout_.cores_in(trusted) > threads;
       ++i) {
    for (const int cpu : layout_.cores[suspects_[i]].cpus) trusted.remove(cpu);
  }
  for (const int core : offered_) vacant_[core].store(false, std::memory_order_relaxed);
  offered_.clear();
  for (int kind = 0; kind < layout_.kinds && std::ssize(offered_) < threads; ++kind)
    offer_kind(kind, trusted, caller_cpu, threads);
  for (const int core : offered_) vacant_[core].store(true, std::memory_order_relaxed);
  return static_cast<int>(offered_.size());
}

const Core* Placement::take_for_caller(int cpu) {
  const int own = core_of(cpu);
  const bool is_fastest =
      own >= 0 && !offered_.empty() && layout_.cores[own].kind == layout_.cores[offered_[0]].kind;
  return take(is_fastest ? cpu : -1);
}

const Core* Placement::take(int cpu) {
  const auto taken = [&](int core) { return vacant_[core].exchange(false, std::memory_order_relaxed); };
  if (const int core = core_of(cpu); core >= 0 && taken(core)) return &layout_.cores[core];
  for (const int core : offered_) {
    if (taken(core)) return &layout_.cores[core];
  }
  return nullptr;
}

std::vector<int> place_team(const Layout& layout, const CpuSet& allowed, int caller_cpu, int threads) {
  Placement placement(layout);
  std::vector<int> cpus(std::min(threads, placement.offer(allowed, caller_cpu, threads)));
  for (int& cpu : cpus) {
    const Core* const core =
        &cpu == cpus.data() ? placement.take_for_caller(caller_cpu) : placement.take(caller_cpu);
    cpu = core->first_cpu_in(allowed);
  }
  return cpus;
}

}  // namespace esidh::parallel
