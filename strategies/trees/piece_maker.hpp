#pragma once

#include <vector>

#include "strategies/trees/point_maker.hpp"

namespace esidh::strategies {

/// Adds to a graph the pieces of one isogeny of a large degree. Each call takes the task that the plain
/// formulas would have, and gives the value that stands for its result.
class PieceMaker {
 public:
  PieceMaker(PointMaker& maker, const Task& construct, int shares);

  [[nodiscard]] Value isogeny() const { return rest_; }
  /// What any evaluation reads, in the order of PhaseSpec::keeps_steps.
  [[nodiscard]] std::vector<Value> constants() const;
  Value evaluate(const Task& whole);
  Value codomain(const Task& whole);

 private:
  Value add(Task like, Op op, int share, Value a, Value b = no_value, Value c = no_value);

  PointMaker& maker_;
  Value babies_ = no_value;
  Value rest_ = no_value;
  std::vector<Value> powers_;
};

}  // namespace esidh::strategies
