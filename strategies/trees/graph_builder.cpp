#include "strategies/trees/graph_builder.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "strategies/trees/piece_maker.hpp"
#include "strategies/trees/point_maker.hpp"

namespace esidh::strategies {
namespace {

/// Walks the trees of all parts, numbering their steps as one chain.
class TreeUnfolder {
 public:
  TreeUnfolder(TaskGraph& graph, const PhaseSpec& spec, const Method& method)
      : maker_(graph, spec, method),
        spec_(spec),
        makes_every_curve_(!method.is_ours()),
        degrees_(step_degrees(spec.parts, spec.dimension)),
        starts_(tree_starts(spec)),
        curves_(degrees_.size() + 1, no_value) {
    curves_[0] = maker_.chain_curve();
    for (int tree = 0; tree + 1 < std::ssize(starts_); ++tree)
      generators_.push_back({maker_.kernel(tree, leaves_of(tree)), 0, 0, tree});
  }

  void follow(const std::vector<Strategy>& strategies) {
    for (const Point& generator : generators_)
      walk(generator, leaves_of(generator.origin), strategies[generator.origin].data());
  }

  void follow(Routes routes) {
    std::ranges::sort(routes.moves, {}, [](const Move& move) { return std::pair(move.curve, move.depth); });
    std::map<std::tuple<int, int, int>, Point> made;
    const auto at = [&](int part, int on, int depth) {
      // A generator rides along unasked, as far as it is needed.
      if (depth == 0) return generators_[part] = advanced(generators_[part], on);
      return made.at({part, on, depth});
    };

    auto move = routes.moves.begin();
    for (int step = 0, part = 0; step < std::ssize(degrees_); ++step) {
      for (; move != routes.moves.end() && move->curve == step; ++move) {
        made[{move->part, step, move->depth}] =
            move->multiplies   ? multiplied(at(move->part, step, move->depth - 1),
                                            degrees_[starts_[move->part + 1] - move->depth])
            : move->depth == 0 ? at(move->part, step, 0)
                               : advanced(at(move->part, step - 1, move->depth), step);
      }
      if (step == starts_[part + 1]) ++part;
      construct(at(part, step, starts_[part + 1] - 1 - step));
    }
    for (const int step : routes.codomains) curve(step + 1);
  }

  /// Returns the graph's outputs.
  std::vector<Value> finish() {
    const int last = static_cast<int>(degrees_.size());
    std::vector<Value> outputs(spec_.riders);
    for (int i = 0; i < spec_.riders; ++i) {
      const int origin = static_cast<int>(spec_.parts.size()) + i;
      outputs[i] = advanced({maker_.on_chain_curve(maker_.given(Given::Kind::rider, i)), 0, 0, origin},
                            spec_.finish == Finish::last_step ? last - 1 : last)
                       .value;
    }
    if (spec_.finish == Finish::j_invariant)
      outputs = {maker_.add(task_of(Op::j_invariant, 0, last, 0, 0, curve(last)))};
    if (spec_.finish == Finish::affine_riders)
      outputs = {
          maker_.add(task_of(Op::affine_riders, 0, last, 0, 0, outputs.at(0), outputs.at(1), outputs.at(2)))};
    for (int i = 0; i < std::ssize(spec_.side_points); ++i) outputs.push_back(maker_.side_multiple(i));
    if (spec_.shows_kernel) outputs.push_back(leaves_.front());
    if (spec_.shows_kernel && spec_.parts[0].ell == 2) outputs.push_back(maker_.last_doubling());
    if (const auto& side = spec_.side_ladder)
      outputs.push_back(maker_.plain_ladder({0, 2, side->bits, 0}, *side));
    if (spec_.finish == Finish::last_step) {
      outputs.insert(outputs.begin(), isogenies_.back());
      outputs.insert(outputs.end(), {leaves_.front(), leaves_.back()});
    } else if (spec_.finish == Finish::image) {
      outputs.insert(outputs.begin(), curve(last));
      for (const int first : first_steps(spec_.parts, spec_.dimension)) {
        if (first < last) outputs.insert(outputs.end(), {leaves_[first], curve(first)});
      }
    }
    for (int step = 0; spec_.keeps_steps && step < last; ++step) {
      const std::vector<Value> constants =
          in_pieces_.contains(step) ? in_pieces_.at(step).constants() : std::vector{isogenies_[step]};
      outputs.insert(outputs.end(), constants.begin(), constants.end());
    }
    return outputs;
  }

 private:
  struct Point {
    Value value;
    int curve;
    int depth;
    int origin;
  };

  [[nodiscard]] int leaves_of(int tree) const { return starts_[tree + 1] - starts_[tree]; }
  [[nodiscard]] bool bare() const { return spec_.start == Start::bare; }

  Value curve(int number) {
    if (curves_[number] == no_value && !bare()) {
      const Value domain = domain_if_read(number - 1);
      const Task whole =
          task_of(Op::codomain, degrees_[number - 1], number - 1, 0, 0, isogenies_[number - 1], domain);
      curves_[number] = add(whole);
    }
    return curves_[number];
  }

  Value domain_if_read(int step) { return step_kind(degrees_[step]).reads_domain ? curve(step) : no_value; }

  Value add(Op op, int degree, const Point& point, Value with) {
    Task task = task_of(op, degree, point.curve, 0, point.depth, point.value, with);
    task.origin = static_cast<std::int16_t>(point.origin);
    return add(task);
  }

  /// Adds the task, or the pieces that take its place.
  Value add(const Task& task) {
    if (spec_.shares.empty() || !spec_.shares.contains(task.degree)) return maker_.add(task);
    switch (task.op) {
      case Op::construct:
        return in_pieces_.try_emplace(task.curve, maker_, task, spec_.shares.at(task.degree))
            .first->second.isogeny();
      case Op::evaluate: return in_pieces_.at(task.curve).evaluate(task);
      case Op::codomain: return in_pieces_.at(task.curve).codomain(task);
      default: return maker_.add(task);
    }
  }

  Point advanced(Point point, int to) {
    for (; point.curve < to; ++point.curve)
      point.value = add(Op::evaluate, degrees_[point.curve], point, isogenies_[point.curve]);
    return point;
  }

  /// A split whose lead reaches back to the curve of the split above it finds its multiples made already.
  Point multiplied(Point point, int degree) {
    const std::size_t place =
        point.curve == 0 && point.depth == 0 ? point.origin : spec_.parts.size() + point.value;
    ++point.depth;
    if (place >= multiples_.size()) multiples_.resize(2 * place + 1, no_value);
    if (multiples_[place] == no_value) {
      const Value on = curve(point.curve);
      multiples_[place] = add(point.curve == 0 ? Op::multiply_first : Op::multiply, degree, point, on);
    }
    point.value = multiples_[place];
    return point;
  }

  void construct(const Point& leaf) {
    if (bare()) return isogenies_.push_back(leaf.value);
    leaves_.push_back(leaf.value);
    const Value with =
        step_kind(degrees_[leaf.curve]).reads_previous ? isogenies_.back() : domain_if_read(leaf.curve);
    isogenies_.push_back(add(Op::construct, degrees_[leaf.curve], leaf, with));
    if (makes_every_curve_) curve(leaf.curve + 1);
  }

  /// Makes the next `leaves` isogenies from `point`.
  void walk(Point point, int leaves, const Split* split) {
    while (leaves > 1) {
      const int first = static_cast<int>(isogenies_.size());
      const int left = leaves - split->muls;
      point = advanced(point, first - split->lead);
      Point multiple = point;
      if (split->direct) {
        multiple = {maker_.kernel(0, left), 0, point.depth + split->muls, 0};
      } else {
        for (int step = first + leaves - 1; step >= first + left; --step)
          multiple = multiplied(multiple, degrees_[step]);
      }
      walk(multiple, left, split + 1);
      leaves = split->muls;
      split += left;
    }
    construct(advanced(point, static_cast<int>(isogenies_.size())));
  }

  PointMaker maker_;
  const PhaseSpec& spec_;
  bool makes_every_curve_;
  std::vector<int> degrees_;
  std::vector<int> starts_;
  std::vector<Value> curves_;
  std::vector<Point> generators_;
  /// The multiple of each tree's generator, and then that of the result of each task.
  std::vector<Value> multiples_;
  std::vector<Value> leaves_;
  std::vector<Value> isogenies_;
  std::map<int, PieceMaker> in_pieces_;  ///< The key is the step.
};

template <class Trees>
TaskGraph graph_of(const PhaseSpec& spec, const Trees& trees, const Method& method) {
  TaskGraph graph;
  graph.tasks.reserve(4096);
  graph.parts = spec.parts;
  graph.one_tree = spec.one_tree;
  graph.dimension = spec.dimension;
  TreeUnfolder unfolder(graph, spec, method);
  unfolder.follow(trees);
  graph.outputs = unfolder.finish();
  return graph;
}

}  // namespace

TaskGraph build_graph(const PhaseSpec& spec, const std::vector<Strategy>& strategies, const Method& method) {
  return graph_of(spec, strategies, method);
}

TaskGraph build_graph_along(const PhaseSpec& spec, const Routes& routes, const Method& method) {
  return graph_of(spec, routes, method);
}

bool allows_direct(const PhaseSpec& spec, const Method& method) {
  return (uses_combs(spec, method) || method.uses(Device::short_ladders)) && !spec.points.empty() &&
         !spec.fixed_step && !spec.kernel_ladder && spec.points[spec.kernels[0].point].residue == only(0);
}

int comb_additions(const PrimePower& part, int steps) {
  const int width = comb_width(part.ell);
  return (part.exponent - 1) / width - (part.exponent - digits_of(run_of(part), steps)) / width + 1;
}

}  // namespace esidh::strategies
