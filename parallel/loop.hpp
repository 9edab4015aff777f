#pragma once

#include <atomic>
#include <cstddef>

#include "parallel/function_ref.hpp"
#include "parallel/team.hpp"

namespace esidh::parallel {

/// Deals numbered jobs to the threads of a team, and tells the team whether that paid. It allocates nothing.
class Dealer {
 public:
  explicit Dealer(Team& team) : team_(team) {}

  /// Calls body(index, thread) once for each index below `count`. The fastest thread takes the first, the
  /// second fastest the second and so on. After those, whichever thread is free takes the next. A single job
  /// runs on the calling thread. Returns the threads that took part.
  int deal(std::size_t count, FunctionRef<void(std::size_t index, int thread)> body);

  /// The body passes its work through this, but not its waits. A Handicap slows it. On free cores, the job
  /// could start after `earliest` seconds, and the result says when it would end.
  double perform(int thread, FunctionRef<void()> work, double earliest = 0);

 private:
  Team& team_;
  std::atomic<double> work_ = 0;  ///< This and the next are seconds on a CPU.
  std::atomic<double> critical_path_ = 0;
};

/// Deals independent jobs, of which the longest should come first.
int for_each_index(Team& team, std::size_t count, FunctionRef<void(std::size_t index, int thread)> body);

}  // namespace esidh::parallel
