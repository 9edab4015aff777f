#pragma once

#include <memory>

#include "parallel/function_ref.hpp"
#include "parallel/pace_meter.hpp"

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

  /// The threads to plan for: `cores` if oversubscribed, else no more than available_cores().
  [[nodiscard]] int size() const { return size_; }

  /// Calls `body` once on each thread of one parallel region, the caller being thread 0, and returns how
  /// many threads there were: anything from 1 to size(). It allocates nothing, and leaves
  /// every affinity mask as it was. The first exception from `body` ends the other threads' waits and is
  /// rethrown.
  int run(FunctionRef<void(int thread, int threads)> body);

  /// What the plans that it has run say about its threads' speeds.
  [[nodiscard]] PaceMeter& meter() { return meter_; }
  /// How many of its cores would now be of a slower kind than the caller's.
  [[nodiscard]] int slow_cores() const;

  /// Why a run had fewer threads than size(), worded to follow "as".
  [[nodiscard]] const char* obstacle() const { return obstacle_; }

 private:
  const char* obstacle_ = "OpenMP gave no more";
  int size_;
  bool oversubscribe_;
  std::unique_ptr<Placement> placement_;  ///< A team of one has none.
  PaceMeter meter_;
};

}  // namespace esidh::parallel
