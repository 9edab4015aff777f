#include "tests/strategies/support.hpp"

#include <sstream>

namespace esidh::strategies {

PhaseSpec one_part_phase(PhaseKind kind, Part part) { return {kind, {part}, {{1, 1}}, {{0, 0}}}; }

std::vector<PhaseSpec> two_part_phases(PhaseKind kind, Part first, Part second) {
  const PhaseSpec long_point{kind, {first, second}, {{3, 3}}, {{0, 2}, {0, 0}}};
  const PhaseSpec own_bases{kind, {first, second}, {{1, 1}, {2, 2}}, {{0, 0}, {1, 0}}};
  const PhaseSpec short_points{kind, {first, second}, {{3, 1}, {3, 2}}, {{0, 2}, {1, 1}}};
  return {long_point, kind == PhaseKind::keygen ? own_bases : short_points};
}

std::vector<PhaseSpec> sample_phases(int steps) {
  std::vector<PhaseSpec> specs{BareChain(steps, 1, 1).spec};
  for (const PhaseKind kind : {PhaseKind::keygen, PhaseKind::agreement}) {
    for (const Part part : {Part{2, 2 * steps}, {2, 2 * steps - 1}, {3, steps}, {127, steps}}) {
      specs.push_back(one_part_phase(kind, part));
    }
    for (const PhaseSpec& spec : two_part_phases(kind, {3, steps}, {5, (steps + 1) / 2}))
      specs.push_back(spec);
  }
  return specs;
}

std::string describe(const PhaseSpec& spec) {
  std::ostringstream text;
  text << (spec.kind == PhaseKind::bare ? "bare" : spec.kind == PhaseKind::keygen ? "keygen" : "agreement");
  for (const auto& [ell, exponent] : spec.parts) text << ' ' << ell << '^' << exponent;
  text << " from " << spec.points.size() << " points";
  return text.str();
}

CostModel sample_costs() {
  CostModel costs;
  for (const int degree : {0, 2, 3, 4, 5, 127}) {
    const Time size = std::min(degree, 20);
    costs.set(Op::normalise, degree, 300);
    costs.set(Op::ladder_double, degree, 44);
    costs.set(Op::ladder_add, degree, 55);
    costs.set(Op::ladder_finish, degree, 2);
    costs.set(Op::comb_add, degree, 100);
    costs.set(Op::comb_finish, degree, 80);
    costs.set(Op::multiply_first, degree, 26 * size);
    costs.set(Op::multiply, degree, 31 * size);
    costs.set(Op::construct, degree, 2 * size);
    costs.set(Op::codomain, degree, 11 * size);
    costs.set(Op::evaluate, degree, 19 * size);
    costs.set(Op::public_key, degree, 300);
    costs.set(Op::j_invariant, degree, 270);
  }
  costs.handoff = 4;
  costs.fetch = 3;
  return costs;
}

Time total_cost(const TaskGraph& graph, const CostModel& costs) {
  Time total = 0;
  for (const Task& task : graph.tasks) total += costs.of(task);
  return total;
}

std::vector<std::vector<bool>> forced_order(const Ordering& ordering) {
  const std::size_t count = ordering.steps.size();
  std::vector<std::vector<bool>> after(count, std::vector<bool>(count));
  for (std::size_t step = 0; step < count; ++step) {
    // Going backwards, these lanes are known to have passed the step in hand.
    std::vector<bool> passed(ordering.lanes);
    for (std::size_t at = step + 1; at-- > 0;) {
      const std::uint32_t lane = ordering.steps[at].lane;
      if (at != step && !after[step][at] && !passed[lane]) continue;
      after[step][at] = at != step;
      passed[lane] = true;
      for (const std::uint32_t earlier : ordering.waits_of(at)) after[step][earlier] = true;
    }
  }
  return after;
}

}  // namespace esidh::strategies
