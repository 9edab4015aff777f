// The search has two stages, and judges every candidate by list-scheduling it. The first turns the knobs that
// shape the whole tree; the second changes single splits of the best tree so far.

#include "strategies/search/tree_search.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "strategies/search/baselines.hpp"
#include "strategies/trees/point_maker.hpp"
#include "strategies/trees/serial.hpp"
#include "support/generator.hpp"

namespace esidh::strategies {
namespace {

constexpr int largest_knob = 1 << 12;

class Search {
 public:
  Search(const PhaseSpec& spec, const CostModel& costs, const Method& method, int cores, std::int64_t effort)
      : spec_(spec),
        costs_(costs),
        method_(method),
        shaper_(spec, costs, method),
        cores_(cores),
        scheduler_(costs, cores),
        effort_left_(effort) {
    // Within 1% of sharing out the serial optimum, a search has nothing left to find.
    const Time work = packed_work(build_graph(spec, serial_strategies(spec, costs, method), method), costs);
    Time capacity = 0;
    for (int core = 0; core < cores; ++core) capacity += 1000 * full_pace / costs.pace_of(core);
    good_enough_ = work * 1010 / capacity;
  }

  SearchResult run(const SearchResult* earlier) {
    const std::int64_t for_splits = effort_left_ / 4;
    attempt(shaper_.first_guess(cores_));
    if (earlier != nullptr) attempt(earlier->knobs);
    // The knobs suit trees with leads. Without those, the baselines' trees are often better.
    if (!method_.uses(Device::leads)) {
      attempt(per_curve_strategies(spec_, costs_, method_, cores_), best_.knobs);
      attempt(weighted_strategies(spec_, costs_, method_, cores_ * weight_unit), best_.knobs);
    }
    turn_knobs(for_splits);
    if (earlier != nullptr) attempt(earlier->strategies, earlier->knobs);
    const bool has_splits = !std::ranges::all_of(best_.strategies, &Strategy::empty);
    while (has_splits && effort_left_ > 0) change_a_split();
    return best_;
  }

  SearchResult run_on(const std::vector<Strategy>& strategies) {
    given_ = &strategies;
    Knobs knobs = shaper_.first_guess(cores_);
    attempt(knobs);
    // That guess suits trees with slack. One that waits for its critical path wants every task at once.
    for (const int backlog : {knobs[pack_backlog], largest_knob}) {
      for (const int held : {0, 4, 12}) {
        knobs[pack_backlog] = backlog;
        knobs[loyalty] = held;
        if (effort_left_ > 0) attempt(knobs);
      }
    }
    turn_knobs(0);
    return best_;
  }

 private:
  /// Keeps the strategies if they are no worse than the best, and says whether they are better.
  bool attempt(std::vector<Strategy> strategies, const Knobs& knobs) {
    const TaskGraph graph = build_graph(spec_, strategies, method_);
    // A floor on the charge bounds the trials on tiny graphs.
    effort_left_ -=
        std::max<std::int64_t>(static_cast<std::int64_t>(graph.tasks.size()), 1000) + shaper_.take_effort();
    const Time makespan = scheduler_.schedule(graph, shaper_.habits(knobs));
    if (makespan <= good_enough_) effort_left_ = 0;
    if (makespan > best_.makespan) return false;
    return makespan < std::exchange(best_, {std::move(strategies), knobs, makespan}).makespan;
  }

  bool attempt(const Knobs& knobs) {
    return tried_.insert(knobs).second &&
           attempt(given_ != nullptr ? *given_ : shaper_.strategies(knobs), knobs);
  }

  /// A pattern search: each knob, or pair of them, goes up or down while that helps, by a factor that
  /// shrinks.
  void turn_knobs(std::int64_t effort_to_keep) {
    const std::vector<std::vector<Knob>> moves{{stall_with_riders, stall_when_bare},
                                               {direct_depth},
                                               {direct_count},
                                               {surcharge_step, surcharge_limit},
                                               {stall_when_bare},
                                               {drag},
                                               {loyalty},
                                               {pack_backlog},
                                               {pack_slack},
                                               {host_backlog},
                                               {host_slack},
                                               {head_start},
                                               {surcharge_step},
                                               {stall_with_riders}};
    for (const int divisor : {2, 1, 4, 8, 2, 16}) {
      for (const std::vector<Knob>& move : moves) {
        if (!shaper_.matters(move[0]) || (given_ != nullptr && move[0] < first_habit)) continue;
        for (const bool up : {true, false}) {
          bool moved = false;
          while (effort_left_ > effort_to_keep && attempt(turned(move, up, divisor))) moved = true;
          if (moved) break;
        }
      }
    }
  }

  [[nodiscard]] Knobs turned(const std::vector<Knob>& move, bool up, int divisor) const {
    Knobs knobs = best_.knobs;
    for (const Knob knob : move) {
      int& value = knobs[knob];
      const int change = std::max(value / (2 * divisor + (up ? 0 : 1)), 1);
      value = std::clamp(up ? value + change : value - change, 0, largest_knob);
    }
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
    for (std::size_t part = 0; part < best_.strategies.size(); ++part) {
      for_each_split(best_.strategies[part], root_of(spec_, part), [&](int index, Subtree subtree) {
        choices.push_back({part, index, subtree});
        cumulative.push_back(cumulative.back() +
                             subtree.leaves * (subtree.on_start && shaper_.has_short_ladders() ? 4 : 1));
      });
    }
    const auto chosen =
        std::upper_bound(cumulative.begin(), cumulative.end(), random_.below(cumulative.back()));
    const auto [part, index, subtree] = choices[chosen - cumulative.begin() - 1];

    std::vector<Strategy> strategies = best_.strategies;
    Split& split = strategies[part][index];
    const int kind = random_.below(4);
    if (kind == 0 && !subtree.on_start && method_.uses(Device::leads)) {
      split.lead = static_cast<std::int16_t>(std::max(split.lead + random_offset(1 + subtree.leaves / 8), 0));
    } else if (kind == 0 && subtree.on_start && allows_direct(spec_, method_)) {
      split.direct = !split.direct;
    } else if (kind == 1) {
      rotate(std::span(strategies[part]).subspan(index, subtree.leaves - 1), subtree);
    } else {
      Split root = split;
      root.muls = static_cast<std::int16_t>(
          std::clamp(root.muls + random_offset(1 + subtree.leaves / 4), 1, subtree.leaves - 1));
      shaper_.regrow(strategies, part, index, subtree, root, best_.knobs);
    }
    --effort_left_;
    if (strategies != best_.strategies) attempt(std::move(strategies), best_.knobs);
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
      tree[1] = {shorten(outer.muls - inner.muls), outer.lead, outer.direct && uses_combs(spec_, method_)};
    }
  }

  const PhaseSpec& spec_;
  const CostModel& costs_;
  Method method_;
  Shaper shaper_;
  int cores_;
  ListScheduler scheduler_;
  std::int64_t effort_left_;
  Time good_enough_ = 0;
  support::Generator random_;
  std::set<Knobs> tried_;
  const std::vector<Strategy>* given_ = nullptr;
  SearchResult best_;
};

}  // namespace

SearchResult search_strategies(const PhaseSpec& spec, const CostModel& costs, const Method& method, int cores,
                               std::int64_t effort, const SearchResult* earlier) {
  return Search(spec, costs, method, cores, effort).run(earlier);
}

SearchResult search_habits(const PhaseSpec& spec, const CostModel& costs, const Method& method, int cores,
                           std::int64_t effort, const std::vector<Strategy>& strategies) {
  return Search(spec, costs, method, cores, effort).run_on(strategies);
}

}  // namespace esidh::strategies
