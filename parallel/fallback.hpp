#pragma once

#include <vector>

#include "parallel/function_ref.hpp"

namespace esidh::parallel {

/// The sizes that a team of this many threads can take, from the largest: all, all but one, and then half as
/// many again and again, down to one.
[[nodiscard]] std::vector<int> team_sizes(int threads);

/// Chooses the size of a team for its next run, from the wall times of its earlier runs. Only its constructor
/// allocates. docs/scheduler.md has the rules and their reasons.
///
/// Times are in seconds. Its only clock is the sum of the times that it is told, so a caller that seldom runs
/// pays no larger share for trials than one that always does.
class Fallback {
 public:
  explicit Fallback(int threads);

  /// The threads for the next run.
  [[nodiscard]] int threads() const { return sizes_[current_].threads; }

  /// A run on threads() has taken this long. `needed` gives the time that it would take on so many free
  /// cores. Returns whether this size has lost, and now rests.
  bool record(double taken, FunctionRef<double(int threads)> needed);

 private:
  struct Size {
    int threads;
    double debt = 0;  ///< It has lost this much to smaller teams, and not won it back.
    double rests_until = 0;
    double last_run = 0;
    double taken = 0;  ///< This and the next are sums over its runs, in which the older ones fade.
    double needed = 0;
  };

  /// The time that this size would really take now, over its time on free cores.
  [[nodiscard]] double stretch_of(const Size& size) const;
  /// Compares a run with its time on the best smaller team, and says whether the credit is used up.
  bool settle(double taken, double rival);

  std::vector<Size> sizes_;
  std::size_t current_ = 0;
  double now_ = 0;
  double credit_;  ///< The present size may still lose this much.
};

}  // namespace esidh::parallel
