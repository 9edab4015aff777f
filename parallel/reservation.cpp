#include "parallel/reservation.hpp"

#include "parallel/machine/placement.hpp"
#include "parallel/openmp.hpp"

namespace esidh::parallel {

std::vector<int> cpus_for(int threads) {
  const CpuSet mask = thread_affinity();
  return place_team(machine_layout(), cpus_for_team(mask), current_cpu(), threads);
}

Reservation::Reservation(const std::vector<int>& cpus) {
  CpuSet reserved;
  for (const int cpu : cpus) reserved.add(cpu);
  if (!cpus.empty()) set_thread_affinity(reserved);
}

}  // namespace esidh::parallel
