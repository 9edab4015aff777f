#pragma once

#include <optional>

#include "parallel/function_ref.hpp"
#include "parallel/machine/affinity.hpp"

/// Everything that is asked of the OpenMP runtime. Nothing here changes one of its settings.
namespace esidh::parallel {

[[nodiscard]] int thread_limit();

/// The first number of OMP_NUM_THREADS, if that is set to one above 0.
[[nodiscard]] std::optional<int> default_threads();

/// Whether the runtime may choose another size for each region (OMP_DYNAMIC).
[[nodiscard]] bool team_sizes_vary();

/// The CPUs for a team whose caller has `mask`: the mask itself, unless it is the OpenMP place that the
/// runtime has bound the caller to (OMP_PROC_BIND), or the mask that was given back for it. Then they are all
/// places together.
[[nodiscard]] const CpuSet& cpus_for_team(const CpuSet& mask);
const CpuSet& cpus_for_team(CpuSet&& mask) = delete;

/// False inside an active parallel region, and in a forked child whose runtime would hang.
[[nodiscard]] bool can_start_threads();

/// The largest region up to `wanted` for which the system will start the threads. The runtime would end the
/// process over a larger one.
[[nodiscard]] int safe_region_size(int wanted);

/// One parallel region of at most `threads`; returns how many it had. `body` must not throw.
int run_region(int threads, FunctionRef<void(int thread, int threads)> body);

}  // namespace esidh::parallel
