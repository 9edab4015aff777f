#pragma once

#include <map>
#include <utility>
#include <vector>

#include "strategies/tasks/method.hpp"
#include "strategies/tasks/task_graph.hpp"

namespace esidh::strategies {

inline Task task_of(Op op, int degree, int curve, int scalar, int position, Value a, Value b = no_value,
                    Value c = no_value) {
  return {op,
          degree,
          static_cast<std::int16_t>(curve),
          static_cast<std::int16_t>(scalar),
          static_cast<std::int16_t>(position),
          {a, b, c}};
}

inline bool uses_combs(const PhaseSpec& spec, const Method& method) {
  return spec.start == Start::fixed_basis && spec.has_combs && method.uses(Device::combs);
}

/// Adds to a graph the tasks that make the secret points on the start curve, by combs and ladders.
class PointMaker {
 public:
  PointMaker(TaskGraph& graph, const PhaseSpec& spec, const Method& method);

  /// A call would build each task on the stack and copy it, which takes a fifteenth of a search for trees.
  [[gnu::always_inline]] Value add(const Task& task) {
    graph_.tasks.emplace_back() = task;
    return static_cast<Value>(graph_.tasks.size()) - 1;
  }
  Value given(Given::Kind kind, int index = 0, int weight = 1);
  /// The curve that the chains start on, and a point's image there.
  [[nodiscard]] Value chain_curve() const { return chain_curve_; }
  Value on_chain_curve(Value point);

  Value plain_ladder(const Scalar& scalar, const PlainLadder& ladder);
  /// A generator of the kernel of the first `steps` steps of a tree, or a point that becomes one on its way
  /// through the earlier trees.
  Value kernel(int tree, int steps);
  /// The multiple of a side point.
  Value side_multiple(int index);
  /// The last of the first ladder's doublings of Q.
  [[nodiscard]] Value last_doubling() const { return doublings_.at(0).values.back(); }

 private:
  /// The values of a ladder or of a run of doublings, from its given start on.
  struct Stream {
    Scalar key;
    std::vector<Value> values;
  };

  Value multiplied(Value point, int degree, int times);
  Value times_parts(Value point, const Parts& parts);
  Value without_cofactor(Value point, int part);
  Value given_kernel(int part);
  Value secret_point(const Scalar& scalar);
  Value comb(const Scalar& scalar);
  Value comb_sum(int scalar, Given::Kind start, int weight, int first_row, int end_row);
  std::vector<Value>& stream(std::vector<Stream>& streams, const Scalar& key, Given::Kind start, int scalar);
  Value ladder(Scalar scalar);

  TaskGraph& graph_;
  const PhaseSpec& spec_;
  Method method_;
  Value start_curve_ = no_value;
  Value chain_curve_ = no_value;
  std::vector<std::pair<Scalar, Value>> points_;
  std::vector<Value> given_kernels_;
  std::map<std::pair<Value, std::size_t>, Value> times_part_;  ///< The key is a point and a part.
  std::vector<Stream> doublings_;
  std::vector<Stream> ladders_;
};

}  // namespace esidh::strategies
