#pragma once

#include <vector>

#include "parallel/machine/affinity.hpp"

namespace esidh::parallel {

/// One CPU on each of the physical cores that a team of this size would take now, the caller's first. There
/// are fewer if the calling thread may use fewer.
[[nodiscard]] std::vector<int> cpus_for(int threads);

/// Keeps the calling thread, and with it every team that it starts, on these CPUs until the end of a scope.
/// An empty list changes nothing.
class Reservation {
 public:
  explicit Reservation(const std::vector<int>& cpus);

 private:
  CpuSet original_ = thread_affinity();
  AffinityGuard guard_{original_};
};

}  // namespace esidh::parallel
