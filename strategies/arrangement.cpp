#include "strategies/arrangement.hpp"

#include <algorithm>
#include <numeric>

#include "strategies/tasks/pieces.hpp"
#include "strategies/trees/graph_builder.hpp"
#include "strategies/trees/serial.hpp"
#include "support/errors.hpp"

namespace esidh::strategies {
namespace {

/// The eSIDH paper walks two primes from the smaller, with a tree for each. Another way must save more than
/// this many hundredths of the work, since the paper's gives a team two generators to work on from the start.
constexpr Time least_saving = 2;
/// The search for an order may fill tables of this many entries in all, which takes about 20 ms.
constexpr int order_effort = 1'000'000;
/// Two long parts gain next to nothing from one tree, whose table grows with the square of their steps.
constexpr int most_steps_of_two = 400;

/// The parts in ascending order of a key.
template <class Key>
std::vector<int> order_by(const PhaseSpec& spec, Key key) {
  std::vector<int> order(spec.parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int part) { return key(spec.parts[part]); });
  return order;
}

/// An isogeny clears its part from the order of each point that lies in its kernel there.
PhaseSpec without_needless_cofactors(PhaseSpec spec) {
  for (std::size_t part = 0; part < spec.kernels.size(); ++part)
    spec.kernels[part].cofactor &= ~(first_parts(part) & spec.points[spec.kernels[part].point].residue);
  return spec;
}

class Arranger {
 public:
  Arranger(const CostModel& costs, const Method& method) : costs_(costs), method_(method) {}

  /// Every later generator rides through a part, so the parts whose evaluations cost least come first.
  [[nodiscard]] PhaseSpec with_own_trees(const PhaseSpec& spec) const {
    return without_needless_cofactors(reordered(spec, order_by(spec, [&](PrimePower part) {
                                                  return run_of(part).count *
                                                         costs_.of(Op::evaluate, run_of(part).main);
                                                })));
  }

  /// Starts from the better of the two sorted orders, and swaps neighbours while that helps.
  [[nodiscard]] PhaseSpec with_one_tree(PhaseSpec spec) const {
    spec.one_tree = true;
    const int steps = tree_starts(spec).back();
    std::vector<int> best =
        order_by(spec, [&](PrimePower part) { return costs_.of(Op::evaluate, run_of(part).main); });
    const auto cost_of = [&](const std::vector<int>& order) {
      return StrategyTable(steps, tree_costs(reordered(spec, order), 0, costs_, method_)).least_cost();
    };
    int tries = std::min(2 * order_effort / (steps * steps), spec.searches_order ? order_effort : 1);
    Time least = tries > 0 ? cost_of(best) : 0;
    const auto improves = [&](const std::vector<int>& order) {
      const Time cost = tries-- > 0 ? cost_of(order) : least;
      if (cost < least) best = order;
      return cost < std::exchange(least, std::min(least, cost));
    };
    improves({best.rbegin(), best.rend()});
    for (bool moved = best.size() > 2 && spec.searches_order; std::exchange(moved, false);) {
      for (std::size_t place = 0; place + 1 < best.size(); ++place) {
        std::vector<int> order = best;
        std::swap(order[place], order[place + 1]);
        moved = improves(order) || moved;
      }
    }
    return reordered(spec, best);
  }

  [[nodiscard]] Time work_of(const PhaseSpec& spec) const {
    return packed_work(build_graph(spec, serial_strategies(spec, costs_, method_), method_), costs_);
  }

 private:
  const CostModel& costs_;
  Method method_;
};

PhaseSpec in_stated_order(PhaseSpec spec, const OwnStrategy& own) {
  const std::vector<int>& primes = own.schedules[0].order;
  const auto place_of = [&](PrimePower part) { return std::ranges::find(primes, part.ell) - primes.begin(); };
  const auto is_stated = [&](PrimePower part) { return place_of(part) < std::ssize(primes); };
  if (primes.size() != spec.parts.size() || !std::ranges::all_of(spec.parts, is_stated)) {
    support::fail_input("the \"order\" of {} is not the primes of {}; give tasks for this chain", own.what,
                        core::Factored{spec.parts}.to_string());
  }
  spec.one_tree = true;
  return reordered(spec, order_by(spec, place_of));
}

}  // namespace

PhaseSpec arranged(PhaseSpec spec, CostModel& costs, const Method& method, const OwnStrategy* own) {
  const bool has_tasks = own != nullptr && !own->schedules.empty();
  spec.comb_trees = costs.of(Op::comb_merge, 0) > 0;
  for (const PrimePower& part : spec.parts) {
    // A list of tasks says which formulas it is for.
    if (has_tasks && own->has_pieces(part.ell)) costs.set(Op::evaluate, part.ell, 0);
    if (has_tasks && costs.of(Op::evaluate, part.ell) > 0) continue;
    // About two points of the tree ride along with the carried ones.
    if (const int shares = choose_formulas(costs, part.ell, spec.riders + 2); shares > 0)
      spec.shares[part.ell] = shares;
  }
  if (!spec.is_free || spec.parts.size() < 2) return spec;

  const Arranger arranger(costs, method);
  const int steps = first_steps(spec.parts, spec.dimension).back();
  const bool has_one_generator = spec.points.size() <= 1;
  PhaseSpec as_published = without_needless_cofactors(spec);
  if (own != nullptr) {
    if (!has_one_generator || !own->is_one_tree(steps)) return as_published;
    return has_tasks && !own->schedules[0].order.empty() ? in_stated_order(spec, *own)
                                                         : arranger.with_one_tree(spec);
  }
  if (spec.parts.size() == 2 && (!method.is_ours() || !spec.searches_order || steps > most_steps_of_two))
    return as_published;
  PhaseSpec best = has_one_generator ? arranger.with_one_tree(spec) : arranger.with_own_trees(spec);
  if (spec.parts.size() > 2) return best;
  return 100 * arranger.work_of(best) < (100 - least_saving) * arranger.work_of(as_published) ? best
                                                                                              : as_published;
}

}  // namespace esidh::strategies
