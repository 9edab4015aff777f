#include "parallel/team.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <stdexcept>

#include "parallel/machine/affinity.hpp"
#include "parallel/machine/placement.hpp"
#include "parallel/machine/stack.hpp"
#include "parallel/openmp.hpp"
#include "parallel/progress.hpp"
#include "parallel/reservation.hpp"
#include "parallel/topology.hpp"

namespace esidh::parallel {
namespace {

int team_size(int cores, bool oversubscribe) {
  if (cores < 1) throw std::invalid_argument("a team has no cores; ask for at least 1");
  if (cores == 1 || oversubscribe) return cores;
  return std::min(cores, available_cores());
}

/// The allowed hardware threads of `core`, or everything allowed for a thread that has no core.
CpuSet cpus_of(const Core* core, const CpuSet& allowed) {
  if (core == nullptr) return allowed;
  CpuSet cpus;
  for (const int cpu : core->cpus) {
    if (allowed.contains(cpu)) cpus.add(cpu);
  }
  return cpus;
}

int run_alone(FunctionRef<void(int, int)> body) {
  body(0, 1);
  return 1;
}

}  // namespace

Team::Team(int cores, bool oversubscribe)
    : size_(team_size(cores, oversubscribe)),
      oversubscribe_(oversubscribe),
      placement_(size_ > 1 ? std::make_unique<Placement>(machine_layout()) : nullptr),
      meter_(size_) {
  require_stack(phase_stack);
  if (size_ == 1) return;
  // The first call of each of these allocates, which a run must not.
  static_cast<void>(worker_stack());
  const CpuSet mask = thread_affinity();
  static_cast<void>(cpus_for_team(mask));
}

Team::Team(Team&&) noexcept = default;
Team& Team::operator=(Team&&) noexcept = default;
Team::~Team() = default;

int Team::slow_cores() const { return size_ == 1 ? 0 : count_slow_cores(cpus_for(size_)); }

int Team::run(FunctionRef<void(int, int)> body) {
  require_stack(phase_stack);
  if (size_ == 1 || !can_start_threads()) return run_alone(body);
  if (worker_stack() < least_stack) {
    obstacle_ = "their stacks would be too small (see OMP_STACKSIZE)";
    return run_alone(body);
  }

  // Read before the region: libomp overwrites the mask of a thread that starts its first one.
  const CpuSet caller_mask = thread_affinity();
  const CpuSet& allowed = cpus_for_team(caller_mask);
  const int caller_cpu = current_cpu();
  const int cores = placement_->offer(allowed, caller_cpu, size_);
  const int fitting = oversubscribe_ ? size_ : std::min(size_, cores);
  const int wanted = safe_region_size(fitting);
  if (wanted < fitting) obstacle_ = "the system's limits on threads or memory allowed no more";
  if (wanted <= 1) return run_alone(body);
  const Core* const caller_core = placement_->take_for_caller(caller_cpu);

  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const int given = run_region(wanted, [&](int thread, int threads) {
    const bool crowded = threads > cores;
    const CpuSet original = thread == 0 ? caller_mask : thread_affinity();
    const AffinityGuard guard(original);
    if (threads > 1) {
      // Each thread pins itself only here, since a new worker inherits the mask of its creator.
      const Core* core = nullptr;
      if (!crowded) core = thread == 0 ? caller_core : placement_->take(current_cpu());
      set_thread_affinity(cpus_of(core, allowed));
    }
    const WaitPolicy policy(crowded, failed);
    try {
      body(thread, threads);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
  return given;
}

}  // namespace esidh::parallel
