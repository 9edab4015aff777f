#include "parallel/machine/affinity.hpp"

#include <sched.h>

namespace esidh::parallel {

CpuSet thread_affinity() {
  CpuSet cpus;
  if (sched_getaffinity(0, sizeof cpus.words, reinterpret_cast<cpu_set_t*>(cpus.words.data())) != 0)
    return {};
  return cpus;
}

bool set_thread_affinity(const CpuSet& cpus) {
  return sched_setaffinity(0, sizeof cpus.words, reinterpret_cast<const cpu_set_t*>(cpus.words.data())) == 0;
}

int current_cpu() { return sched_getcpu(); }

}  // namespace esidh::parallel
