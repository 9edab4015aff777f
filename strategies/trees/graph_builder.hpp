#pragma once

#include <vector>

#include "strategies/tasks/method.hpp"
#include "strategies/tasks/task_graph.hpp"
#include "strategies/trees/strategy.hpp"

namespace esidh::strategies {

/// The tasks of a phase, with one strategy for each tree. Our own schedules make no curve that nothing reads,
/// and the baselines make every curve.
TaskGraph build_graph(const PhaseSpec& spec, const std::vector<Strategy>& strategies, const Method& method);

/// A multiplication or an evaluation. It makes a part's generator, multiplied `depth` times, on this curve.
struct Move {
  bool multiplies = false;
  int part = 0;
  int curve = 0;
  int depth = 0;
};

/// Ways from the generators to the leaves, which need not be those of a Strategy.
struct Routes {
  /// In any order. Each starts from a generator, on any curve, or from what another makes. They make each
  /// leaf that is no generator, and no point twice.
  std::vector<Move> moves;
  std::vector<int> codomains;  ///< Those of these steps are made even if nothing reads them.
};

TaskGraph build_graph_along(const PhaseSpec& spec, const Routes& routes, const Method& method);

/// Whether multiples of the first kernel can come from the secret's low digits (Split::direct).
bool allows_direct(const PhaseSpec& spec, const Method& method);

/// The additions of the comb for the kernel of the first `steps` steps of a part.
int comb_additions(const PrimePower& part, int steps);

}  // namespace esidh::strategies
