// The search has two stages, and judges every candidate by list-scheduling it. The first moves a few knobs
// that shape the whole tree; the second changes single splits of the best tree so far.

#include "strategies/tree_search.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "strategies/list_scheduler.hpp"
#include "strategies/serial.hpp"
#include "support/generator.hpp"

namespace esidh::strategies {
namespace {

enum Knob {
  weight_alone,   ///< The weight of a multiplication where no point rides along, in sixteenths.
  weight_one,     ///< Where one does.
  weight_many,    ///< Where more do.
  lead_alone,     ///< A split's lead where no point rides along, in 256ths of its run of multiplications.
  lead_others,    ///< Elsewhere.
  lead_from,      ///< The fewest multiplications that get a lead.
  direct_count,   ///< With a given basis: how many splits on the start curve take a short ladder.
  direct_stride,  ///< Every how many of them.
  loyalty_knob,   ///< It counts eighths of an evaluation.
  knob_count,
  all_weights,  ///< Not a knob, but a move of three.
};
using Knobs = std::array<int, knob_count>;

class Search {
 public:
  Search(const PhaseSpec& spec, const CostModel& costs, int cores, std::int64_t effort)
      : spec_(spec), costs_(costs), cores_(cores), scheduler_(costs, cores), effort_left_(effort) {
    // Within 1.25% of sharing out the serial optimum, a search has nothing left to find.
    for (const Task& task :
         build_graph(spec, serial_strategies(spec, costs, Schedule::graph), Schedule::graph).tasks) {
      good_enough_ += costs.of(task);
    }
    good_enough_ = (good_enough_ + good_enough_ / 80) / cores;
  }

  SearchResult run() {
    turn_knobs(effort_left_ / 2);
    const bool has_splits =
        std::any_of(best_.begin(), best_.end(), [](const Strategy& tree) { return !tree.empty(); });
    while (has_splits && effort_left_ > 0) change_a_split();
    return {best_, loyalty(knobs_)};
  }

 private:
  [[nodiscard]] Time loyalty(const Knobs& knobs) const {
    return knobs[loyalty_knob] * costs_.of(Op::evaluate, main_degree(spec_.parts[0])) / 8;
  }

  [[nodiscard]] bool has_short_ladders() const {
    return spec_.start == Start::given_basis && allows_direct(spec_);
  }

  /// Keeps the strategies if they are no worse than the best.
  bool attempt(const std::vector<Strategy>& strategies, const Knobs& knobs) {
    const TaskGraph graph = build_graph(spec_, strategies, Schedule::graph);
    // A floor on the charge bounds the trials on tiny graphs.
    effort_left_ -= std::max<std::int64_t>(static_cast<std::int64_t>(graph.tasks.size()), 1000);
    const Time makespan = scheduler_.schedule(graph, loyalty(knobs));
    if (makespan <= good_enough_) effort_left_ = 0;
    if (makespan > makespan_) return false;
    const bool better = makespan < makespan_;
    makespan_ = makespan;
    best_ = strategies;
    knobs_ = knobs;
    return better;
  }

  /// Near where long searches end, on the built-in sets.
  [[nodiscard]] Knobs first_guess() const {
    const int unit = TreeCosts::unit_weight;
    const int cores = std::min(cores_, 16);  // More cores than these wait for the critical path.
    const int beyond_two = cores - 2;
    const bool has_filler = spec_.riders > 1;
    const int weight = unit + unit * beyond_two * (3 * cores + 10) / 30 + (has_filler ? 0 : 5);
    Knobs knobs{};
    knobs[weight_alone] = knobs[weight_one] = knobs[weight_many] = weight;
    knobs[lead_alone] = std::min(20 * beyond_two + (has_filler ? 0 : 72), 256);
    knobs[lead_others] = std::min(28 * beyond_two + (has_filler ? 0 : 8), 384);
    knobs[lead_from] = std::max(5 - beyond_two / 2, 1);
    knobs[direct_count] = has_short_ladders() ? std::min(1 + beyond_two / 2, 8) : 0;
    knobs[direct_stride] = cores_ == 2 ? 1 : 2 + beyond_two / 4;
    knobs[loyalty_knob] = costs_.fetch > 0 ? 12 : 0;
    return knobs;
  }

  void use_weights(const Knobs& knobs) {
    const std::array weights{knobs[weight_alone], knobs[weight_one], knobs[weight_many]};
    if (!tables_.empty() && weights == table_weights_) return;
    table_weights_ = weights;
    tables_.clear();
    for (std::size_t part = 0; part < spec_.parts.size(); ++part) {
      TreeCosts tree = tree_costs(spec_, part, costs_, Schedule::graph);
      tree.weights = weights;
      tables_.emplace_back(steps_of(spec_.parts[part]), tree);
    }
  }

  /// Gives leads to the splits from index `begin` up to `end`.
  void set_leads(Strategy& strategy, std::size_t part, const Knobs& knobs, int begin, int end) const {
    const int degree = main_degree(spec_.parts[part]);
    const Time run_per_leaf = costs_.of(Op::multiply, degree);
    const Time per_lead = 256 * std::max<Time>(costs_.of(Op::evaluate, degree), 1);
    for_each_split(strategy, root_of(spec_, part), [&](int index, Subtree subtree, int /*first*/) {
      Split& split = strategy[index];
      if (index < begin || index >= end || subtree.on_start || split.muls < knobs[lead_from]) return;
      const Time lead =
          knobs[subtree.riders == 0 ? lead_alone : lead_others] * run_per_leaf * subtree.leaves / per_lead;
      split.lead = static_cast<std::int16_t>(std::min<Time>(lead, 2 * Time{subtree.leaves}));
    });
  }

  bool attempt(const Knobs& knobs) {
    if (!tried_.insert(knobs).second) return false;
    use_weights(knobs);
    std::vector<Strategy> strategies;
    for (std::size_t part = 0; part < spec_.parts.size(); ++part) {
      Strategy& strategy = strategies.emplace_back(cheapest_tree(tables_[part], root_of(spec_, part)));
      set_leads(strategy, part, knobs, 0, static_cast<int>(strategy.size()));
    }
    for_each_split(strategies[0], root_of(spec_, 0), [&](int index, Subtree subtree, int /*first*/) {
      const int stride = std::max(knobs[direct_stride], 1);
      if (subtree.on_start && (index + 1) % stride == 0 && index / stride < knobs[direct_count])
        strategies[0][index].direct = true;
    });
    return attempt(strategies, knobs);
  }

  /// A pattern search: each knob goes up or down while that helps, by a factor that shrinks.
  void turn_knobs(std::int64_t effort_to_keep) {
    attempt(first_guess());
    for (int divisor = 1; divisor <= 16; divisor *= 2) {
      for (const Knob knob : {all_weights, direct_stride, direct_count, lead_alone, lead_others, weight_many,
                              weight_one, weight_alone, lead_from, loyalty_knob}) {
        const bool is_direct = knob == direct_count || knob == direct_stride;
        if ((is_direct && !has_short_ladders()) || (knob == loyalty_knob && costs_.fetch == 0)) continue;
        for (const bool up : {true, false}) {
          bool moved = false;
          while (effort_left_ > effort_to_keep && attempt(turned(knobs_, knob, up, divisor))) moved = true;
          if (moved) break;
        }
      }
    }
    use_weights(knobs_);
  }

  static Knobs turned(Knobs knobs, Knob knob, bool up, int divisor) {
    if (knob == all_weights) {
      for (const Knob each : {weight_alone, weight_one, weight_many})
        knobs = turned(knobs, each, up, divisor);
      return knobs;
    }
    int& value = knobs[knob];
    const int least_move = knob == lead_alone || knob == lead_others ? 16 / divisor : 1;
    const int move = std::max(value / (2 * divisor + (up ? 0 : 1)), least_move);
    value = std::clamp(up ? value + move : value - move, knob <= weight_many ? 1 : 0, 1 << 14);
    return knobs;
  }

  /// It is not 0, at most `size` either way, and more often small than large.
  int random_offset(int size) {
    const int distance = 1 + random_.below(1 + random_.below(size));
    return random_.below(2) == 0 ? distance : -distance;
  }

  void change_a_split() {
    // Each split is chosen in proportion to its leaves, since large ones matter more, and those that
    // decide the serial beginning on a given basis most of all.
    struct Choice {
      std::size_t part;
      int index;
      Subtree subtree;
    };
    std::vector<Choice> choices;
    std::vector<int> cumulative{0};
    for (std::size_t part = 0; part < best_.size(); ++part) {
      for_each_split(best_[part], root_of(spec_, part), [&](int index, Subtree subtree, int /*first*/) {
        choices.push_back({part, index, subtree});
        cumulative.push_back(cumulative.back() +
                             subtree.leaves * (subtree.on_start && has_short_ladders() ? 4 : 1));
      });
    }
    const auto chosen =
        std::upper_bound(cumulative.begin(), cumulative.end(), random_.below(cumulative.back()));
    const auto [part, index, subtree] = choices[chosen - cumulative.begin() - 1];

    std::vector<Strategy> strategies = best_;
    Split& split = strategies[part][index];
    const int kind = random_.below(4);
    if (kind == 0 && !subtree.on_start) {
      split.lead = static_cast<std::int16_t>(std::max(split.lead + random_offset(1 + subtree.leaves / 8), 0));
    } else if (kind == 0 && allows_direct(spec_)) {
      split.direct = !split.direct;
    } else if (kind == 1) {
      rotate(std::span(strategies[part]).subspan(index, subtree.leaves - 1), subtree);
    } else {
      Split root = split;
      root.muls = static_cast<std::int16_t>(
          std::clamp(root.muls + random_offset(1 + subtree.leaves / 4), 1, subtree.leaves - 1));
      tables_[part].fill(std::span(strategies[part]).subspan(index, subtree.leaves - 1), subtree, root);
      set_leads(strategies[part], part, knobs_, index + 1, index + subtree.leaves - 1);
    }
    --effort_left_;
    if (strategies != best_) attempt(strategies, knobs_);
  }

  /// Turns ((a, b), c) into (a, (b, c)) or back, keeping the three subtrees.
  void rotate(std::span<Split> tree, Subtree subtree) {
    const int left = subtree.left(tree[0]).leaves;
    const auto shorten = [](int value) { return static_cast<std::int16_t>(value); };
    if (left > 1 && (tree[0].muls == 1 || random_.below(2) == 0)) {
      const Split outer = tree[0];
      const Split inner = tree[1];
      const int a = left - inner.muls;
      std::rotate(tree.begin() + 1, tree.begin() + 2, tree.begin() + 1 + a);
      tree[0] = {shorten(outer.muls + inner.muls), inner.lead, inner.direct};
      tree[a] = {outer.muls, 0, false};
    } else if (tree[0].muls > 1) {
      const Split outer = tree[0];
      const Split inner = tree[left];
      std::rotate(tree.begin() + 1, tree.begin() + left, tree.begin() + left + 1);
      tree[0] = {inner.muls, outer.lead, outer.direct};
      tree[1] = {shorten(outer.muls - inner.muls), outer.lead,
                 outer.direct && spec_.start == Start::fixed_basis};
    }
  }

  const PhaseSpec& spec_;
  const CostModel& costs_;
  int cores_;
  ListScheduler scheduler_;
  std::int64_t effort_left_;
  Time good_enough_ = 0;
  support::Generator random_;
  std::set<Knobs> tried_;
  std::vector<StrategyTable> tables_;
  std::array<int, TreeCosts::levels> table_weights_{};
  std::vector<Strategy> best_;
  Knobs knobs_{};
  Time makespan_ = std::numeric_limits<Time>::max();
};

}  // namespace

SearchResult search_strategies(const PhaseSpec& spec, const CostModel& costs, int cores,
                               std::int64_t effort) {
  return Search(spec, costs, cores, effort).run();
}

}  // namespace esidh::strategies
