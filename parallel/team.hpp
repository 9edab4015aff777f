#pragma once

#include <memory>

#include "parallel/function_ref.hpp"

namespace esidh::parallel {

class Placement;

/// Threads on distinct physical cores that share a cache. A team has one caller at a time; separate teams
/// work from separate threads at once, and in a forked child.
class Team {
 public:
  /// Throws std::invalid_argument unless `cores` is at least 1.
  Team(int cores, bool oversubscribe);
  Team(Team&&) noexcept;
  Team& operator=(Team&&) noexcept;
  ~Team();

  /// The threads to plan for: `cores` if oversubscribed, else no more than available_cores() and OpenMP's
  /// thread limit.
  [[nodiscard]] int size() const { return size_; }

  /// Calls `body` once on each thread of one parallel region, the caller being thread 0, and returns how
  /// many threads there were: anything from 1 to size(). Allocates nothing, and leaves every affinity mask
  /// as it was. The first exception from `body` ends the other threads' waits and is rethrown.
  int run(FunctionRef<void(int thread, int threads)> body);

 private:
  int size_;
  bool oversubscribe_;
  std::unique_ptr<Placement> placement_;  ///< A team of one has none.
};

}  // namespace esidh::parallel
