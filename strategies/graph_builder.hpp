#pragma once

#include <vector>

#include "strategies/strategy.hpp"
#include "strategies/task_graph.hpp"

namespace esidh::strategies {

enum class Schedule {
  graph,      ///< Combs on fixed bases, shared doublings, and no curve that nothing reads.
  per_curve,  ///< The eSIDH paper's: a plain ladder for each secret point, and every curve.
  fork_join,  ///< The same tasks, with a parallel region for each curve.
};

/// The tasks of a phase, with one strategy for each part.
TaskGraph build_graph(const PhaseSpec& spec, const std::vector<Strategy>& strategies, Schedule schedule);

/// Whether multiples of the first kernel can come from the secret's low digits (Split::direct).
bool allows_direct(const PhaseSpec& spec);

/// The additions of the comb for the kernel of the first `steps` steps of a part.
int comb_additions(const Part& part, int steps);

}  // namespace esidh::strategies
