#pragma once

#include <sched.h>

#include <cstdlib>
#include <set>
#include <thread>
#include <vector>

#include "parallel/team.hpp"

/// The tests' own view of affinity, independent of the code under test.
namespace esidh::parallel::test {

using Cpus = std::set<int>;

/// Room for 8,192 CPUs.
using RawMask = cpu_set_t[8];

inline Cpus own_cpus() {
  RawMask mask = {};
  if (sched_getaffinity(0, sizeof mask, mask) != 0) std::abort();
  Cpus cpus;
  for (std::size_t cpu = 0; cpu < 8 * sizeof mask; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof mask, mask)) cpus.insert(static_cast<int>(cpu));
  }
  return cpus;
}

inline void confine_to(const Cpus& cpus) {
  RawMask mask = {};
  for (const int cpu : cpus) CPU_SET_S(cpu, sizeof mask, mask);
  if (sched_setaffinity(0, sizeof mask, mask) != 0) std::abort();
}

/// Runs `body` on a thread of its own, so that what it does to its mask reaches no other test.
template <class Body>
void on_new_thread(Body body) {
  std::thread(body).join();
}

/// The mask that each thread has while the team runs.
inline std::vector<Cpus> masks_inside(Team& team) {
  std::vector<Cpus> masks(team.size());
  masks.resize(team.run([&](int thread, int) { masks[thread] = own_cpus(); }));
  return masks;
}

}  // namespace esidh::parallel::test
