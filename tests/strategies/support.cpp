#include "tests/strategies/support.hpp"

#include <sstream>

namespace esidh::strategies {

namespace {

/// Ends it as a key generation or as an agreement.
PhaseSpec finished(PhaseSpec spec) {
  const bool keygen = spec.start == Start::fixed_basis;
  spec.riders = keygen ? 3 : 0;
  spec.finish = keygen ? Finish::affine_riders : Finish::j_invariant;
  return spec;
}

}  // namespace

PhaseSpec one_part_phase(Start start, PrimePower part) {
  return finished({start, {part}, {{1, 1}}, {{0, 0}}});
}

std::vector<PhaseSpec> two_part_phases(Start start, PrimePower first, PrimePower second) {
  const PhaseSpec long_point{start, {first, second}, {{3, 3}}, {{0, 2}, {0, 0}}};
  const PhaseSpec own_bases{start, {first, second}, {{1, 1}, {2, 2}}, {{0, 0}, {1, 0}}};
  const PhaseSpec short_points{start, {first, second}, {{3, 1}, {3, 2}}, {{0, 2}, {1, 1}}};
  return {finished(long_point), finished(start == Start::fixed_basis ? own_bases : short_points)};
}

std::vector<PhaseSpec> sample_phases(int steps) {
  std::vector<PhaseSpec> specs{BareChain(steps, 1, 1).spec};
  for (const Start start : {Start::fixed_basis, Start::given_basis}) {
    for (const PrimePower part : {PrimePower{2, 2 * steps}, {2, 2 * steps - 1}, {3, steps}, {127, steps}}) {
      specs.push_back(one_part_phase(start, part));
    }
    for (const PhaseSpec& spec : two_part_phases(start, {3, steps}, {5, (steps + 1) / 2}))
      specs.push_back(spec);
  }
  return specs;
}

std::string describe(const PhaseSpec& spec) {
  std::ostringstream text;
  text << (spec.start == Start::bare ? "bare" : spec.start == Start::fixed_basis ? "keygen" : "agreement");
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
    costs.set(Op::comb_merge, degree, 130);
    costs.set(Op::comb_finish, degree, 80);
    costs.set(Op::multiply_first, degree, 26 * size);
    costs.set(Op::multiply, degree, 31 * size);
    costs.set(Op::construct, degree, 2 * size);
    costs.set(Op::codomain, degree, 11 * size);
    costs.set(Op::evaluate, degree, 19 * size);
    costs.set(Op::affine_riders, degree, 300);
    costs.set(Op::j_invariant, degree, 270);
  }
  for (const Op op : {Op::normalise, Op::ladder_double}) costs.set_storage(op, Storage::public_value);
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
  const std::size_t count = ordering.tasks.size();
  std::vector<std::vector<bool>> after(count, std::vector<bool>(count));
  for (std::size_t task = 0; task < count; ++task) {
    // Going backwards, these cores are known to have passed the task in hand.
    std::vector<bool> passed(ordering.cores);
    for (std::size_t at = task + 1; at-- > 0;) {
      const std::uint32_t core = ordering.tasks[at].core;
      if (at != task && !after[task][at] && !passed[core]) continue;
      after[task][at] = at != task;
      passed[core] = true;
      for (const std::uint32_t earlier : ordering.waits_of(at)) after[task][earlier] = true;
    }
  }
  return after;
}

}  // namespace esidh::strategies
