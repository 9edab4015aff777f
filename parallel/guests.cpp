#include "parallel/guests.hpp"

#include <omp.h>

#include "parallel/openmp.hpp"

namespace esidh::parallel {

int gather_for_guest(int threads) {
  if (!can_start_threads()) return 1;
  const CpuSet cpus = thread_affinity();
  return run_region(safe_region_size(threads),
                    [&](int /*thread*/, int /*size*/) { set_thread_affinity(cpus); });
}

GuestThreads::GuestThreads(int threads) : original_(omp_get_max_threads()) { omp_set_num_threads(threads); }

GuestThreads::~GuestThreads() { omp_set_num_threads(original_); }

}  // namespace esidh::parallel
