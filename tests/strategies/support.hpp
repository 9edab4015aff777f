#pragma once

#include <string>
#include <vector>

#include "strategies/planner.hpp"

namespace esidh::strategies {

PhaseSpec one_part_phase(PhaseKind kind, Part part);
/// The two ways in which eSIDH makes two kernels in a phase of this kind.
std::vector<PhaseSpec> two_part_phases(PhaseKind kind, Part first, Part second);
/// Every kind of phase, with chains of `steps` steps.
std::vector<PhaseSpec> sample_phases(int steps);
std::string describe(const PhaseSpec& spec);

/// About the number of field multiplications, times ten, with a price for crossing cores.
CostModel sample_costs();

/// The sum of the tasks' costs.
Time total_cost(const TaskGraph& graph, const CostModel& costs);

/// [later][earlier]: whether the lanes and the waits force one step to end before another starts.
std::vector<std::vector<bool>> forced_order(const Ordering& ordering);

}  // namespace esidh::strategies
