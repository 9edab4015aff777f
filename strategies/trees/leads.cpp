#include "strategies/trees/leads.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <tuple>
#include <utility>

#include "strategies/trees/serial.hpp"

namespace esidh::strategies {
namespace {

class LeadChooser {
 public:
  LeadChooser(const PhaseSpec& spec, const CostModel& costs, const LeadPrices& prices)
      : costs_(costs),
        prices_(prices),
        degrees_(step_degrees(spec.parts, spec.dimension)),
        made_at_{-prices.head_start},
        opening_{-prices.head_start},
        riding_{0},
        multiplying_{0},
        codomain_{0} {
    for (const int degree : degrees_) {
      riding_.push_back(riding_.back() + costs.of(Op::evaluate, degree));
      multiplying_.push_back(multiplying_.back() + costs.of(Op::multiply, degree));
      codomain_.push_back(
          spec.start == Start::bare || step_kind(degree).reads_domain ? 0 : costs.of(Op::codomain, degree));
    }
  }

  /// Walks the subtree whose root is `split`, and whose point was made on the curve `from`.
  void walk(Split* split, Subtree subtree, int from) {
    const int first = static_cast<int>(made_at_.size()) - 1;
    std::size_t length = 0;
    for (int leaves = subtree.leaves; leaves > 1; ++length) leaves -= split[length].muls;
    const std::span edge(split, length);
    const Time leaf_at = subtree.on_start ? 0 : lead(edge, subtree, first, from);
    const int degree = degrees_[first];
    made_at_.push_back(leaf_at + costs_.of(Op::construct, degree) + prices_.drag);
    opening_.push_back(made_at_.back() + costs_.handoff +
                       std::max(costs_.of(Op::evaluate, degree), costs_.of(Op::codomain, degree)));

    // The right subtrees follow from the bottom of the edge up, as their splits do in the list.
    Split* next = split + length;
    for (std::size_t depth = length; depth-- > 0; next += edge[depth].muls - 1) {
      const int riders = subtree.riders + static_cast<int>(depth);
      walk(next, {edge[depth].muls, riders}, std::max(first - edge[depth].lead, from));
    }
  }

 private:
  /// When a point that is ready on this curve at this time reaches the curve `to`.
  [[nodiscard]] Time arrival(Time ready, int curve, int to) const {
    return ready + riding_[to] - riding_[curve];
  }

  [[nodiscard]] Time extra_work(std::span<const int> curves, int first) const {
    Time work = 0;
    int previous = 0;
    for (const int curve : curves) {
      work += riding_[first] - riding_[curve];
      if (std::exchange(previous, curve) != curve) work += codomain_[curve];
    }
    return work;
  }

  /// Chooses the curve of each split of an edge, and returns when its leaf is ready.
  Time lead(std::span<Split> edge, Subtree subtree, int first, int from) {
    const Time unstalled = arrival(made_at_[first], first - 1, first);
    const Time multiply = costs_.of(Op::multiply, degrees_[first + subtree.leaves - 1]);
    const Time price = prices_.stall[subtree.is_bare() ? 1 : 0];
    curves_.assign(edge.size(), first);
    Time least = std::numeric_limits<Time>::max();
    Time chosen = unstalled;
    // Each round moves the split that holds up the leaf to the curve before.
    while (true) {
      Time ready = unstalled;
      std::size_t latest = edge.size();
      for (std::size_t i = 0, muls = subtree.leaves - 1; i < edge.size(); muls -= edge[i++].muls) {
        const Time time =
            arrival(opening_[curves_[i]] + multiplying_[first + 1 + muls] - multiplying_[first + 1],
                    curves_[i], first);
        if (time > ready) std::tie(ready, latest) = std::pair{time, i};
      }
      const Time work = extra_work(curves_, first);
      if (const Time total = work + price * (ready - unstalled) / LeadPrices::unit; total < least) {
        std::tie(least, chosen) = std::pair{total, ready};
        for (std::size_t i = 0; i < edge.size(); ++i)
          edge[i].lead = static_cast<std::int16_t>(first - curves_[i]);
      }
      if (latest == edge.size() || curves_[latest] == from || work > least + 2 * multiply) break;
      --curves_[latest];
      for (std::size_t i = 0; i < latest; ++i) curves_[i] = std::min(curves_[i], curves_[latest]);
    }
    for (const Split& split : edge) codomain_[first - split.lead] = 0;
    return chosen;
  }

  const CostModel& costs_;
  const LeadPrices& prices_;
  std::vector<int> degrees_;
  // The index of these five is a curve.
  std::vector<Time> made_at_;  ///< When the isogeny that leads to it is there, as far as the walk has come.
  std::vector<Time> opening_;  ///< When a multiplication on it can start, likewise.
  std::vector<Time> riding_;   ///< The cost of the evaluations from the start curve to it.
  std::vector<Time> multiplying_;  ///< That of the multiplications by the same degrees.
  std::vector<Time> codomain_;     ///< What its coefficients would cost. It is 0 if they are computed anyway.
  std::vector<int> curves_;
};

}  // namespace

void choose_leads(std::vector<Strategy>& strategies, const PhaseSpec& spec, const CostModel& costs,
                  const LeadPrices& prices) {
  LeadChooser chooser(spec, costs, prices);
  for (std::size_t part = 0; part < strategies.size(); ++part)
    chooser.walk(strategies[part].data(), root_of(spec, part), 0);
}

}  // namespace esidh::strategies
