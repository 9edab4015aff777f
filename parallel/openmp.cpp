#include "parallel/openmp.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "parallel/loading.hpp"
#include "parallel/machine/thread_probe.hpp"
#include "support/fork_safe.hpp"

namespace esidh::parallel {
namespace {

struct Places {
  std::vector<CpuSet> each;
  CpuSet all;
};

Places read_places() {
  Places places;
  if (omp_get_proc_bind() == omp_proc_bind_false) return places;
  const CpuSet mask = thread_affinity();
  const AffinityGuard guard(mask);  // libomp binds a thread when it first asks about places.
  places.each.resize(omp_get_num_places());
  for (int index = 0; CpuSet & place : places.each) {
    std::vector<int> cpus(omp_get_place_num_procs(index));
    omp_get_place_proc_ids(index++, cpus.data());
    for (const int cpu : cpus) {
      place.add(cpu);
      places.all.add(cpu);
    }
  }
  return places;
}

/// The threads of this thread's latest team. The runtime keeps those, and ends any others of a larger one.
thread_local int pool_size = 1;
/// This thread has a pool whose workers stayed behind in the parent process.
thread_local bool pool_is_orphaned = false;

// GCC links libgomp even where it finds libomp's omp.h first, as in a prefix that holds both compilers.
#if !defined(__clang__) || !defined(KMP_VERSION_MAJOR)
// libomp looks after fork() itself. In libgomp the child's next region would wait for workers that are not
// there, so the forking thread dismisses its workers first; each side starts new ones when it needs them.
// The handlers are installed at load time, because the pool may come from the caller's own regions.
thread_local bool pool_was_dismissed = false;

void before_fork() {
  // Dismissing an orphaned pool would wait for its workers too.
  pool_was_dismissed = !pool_is_orphaned && omp_pause_resource_all(omp_pause_soft) == 0;
  pool_size = 1;
}
void in_child() { pool_is_orphaned = !pool_was_dismissed; }

[[maybe_unused]] const int fork_handlers = pthread_atfork(before_fork, nullptr, in_child);
#else
// libomp installs its own handlers only at the end of its start, and a child that was forked during that
// would find it locked for good. So any question starts it at load time, as libgomp starts. This one binds no
// thread.
[[maybe_unused]] const int started_runtime = omp_get_dynamic();
#endif

}  // namespace

int thread_limit() { return omp_get_thread_limit(); }

std::optional<int> default_threads() {
  // The runtime's own answer would not do: libomp binds the thread that asks, and neither runtime sees a
  // variable that a pool's worker sets after loading it.
  const char* const variable = std::getenv("OMP_NUM_THREADS");
  const long outermost = variable != nullptr ? std::strtol(variable, nullptr, 10) : 0;
  if (outermost < 1) return std::nullopt;
  return static_cast<int>(std::min<long>(outermost, CpuSet::capacity));
}

bool team_sizes_vary() { return omp_get_dynamic() != 0; }

const CpuSet& cpus_for_team(const CpuSet& mask) {
  const Places& places = support::once_per_process([] { return read_places(); });
  // Where the binding was undone, a mask of one place can only be the caller's own wish.
  const CpuSet* const unbound = mask_given_back();
  const bool follows_places = unbound != nullptr ? mask == *unbound && !places.each.empty()
                                                 : std::ranges::count(places.each, mask) > 0;
  return follows_places ? places.all : mask;
}

bool can_start_threads() { return !pool_is_orphaned && omp_in_parallel() == 0; }

int safe_region_size(int wanted) {
  return wanted <= pool_size ? wanted : pool_size + startable_threads(wanted - pool_size);
}

int run_region(int threads, FunctionRef<void(int, int)> body) {
  int given = 1;
#pragma omp parallel num_threads(threads) default(none) shared(given) firstprivate(body)
  {
    const int thread = omp_get_thread_num();
    const int size = omp_get_num_threads();
    if (thread == 0) given = size;
    body(thread, size);
  }
  if (given > 1) pool_size = given;
  return given;
}

}  // namespace esidh::parallel
