#pragma once

#include "parallel/machine/affinity.hpp"

namespace esidh::parallel {

/// Under OMP_PROC_BIND, OMP_PLACES or GOMP_CPU_AFFINITY, libgomp confines the thread that loads it to one
/// place, and that thread's later threads and children inherit this. So where the runtime is loaded for our
/// sake alone, the thread gets its mask back as soon as our code is loaded too.
///
/// Returns that mask, or null if none was given back.
[[nodiscard]] const CpuSet* mask_given_back();

}  // namespace esidh::parallel
