#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "parallel/fallback.hpp"
#include "parallel/function_ref.hpp"
#include "parallel/timing/pace_meter.hpp"

namespace esidh::parallel {

class Placement;

/// Threads on distinct physical cores that share a cache. A team has one caller at a time; separate teams
/// work from separate threads at once, and in a forked child.
class Team {
 public:
  /// With `falls_back`, it takes fewer threads while that is faster. Throws std::invalid_argument unless
  /// `cores` is at least 1.
  Team(int cores, bool oversubscribe, bool falls_back = false);
  Team(Team&&) noexcept;
  Team& operator=(Team&&) noexcept;
  ~Team();

  /// The threads to plan for: `cores` if oversubscribed, else no more than available_cores().
  [[nodiscard]] int size() const { return size_; }
  /// Whether it may run on each of team_sizes(size()). A team of one does not.
  [[nodiscard]] bool falls_back() const { return fallback_.has_value(); }
  /// The threads that the next run asks for: size(), unless the team has fallen back.
  [[nodiscard]] int wanted() const { return fallback_ ? fallback_->threads() : size_; }

  /// Calls `body` once on each thread of one parallel region, the caller being thread 0, and returns how
  /// many threads there were: anything from 1 to wanted(). It allocates nothing, and leaves
  /// every affinity mask as it was. The first exception from `body` ends the other threads' waits and is
  /// rethrown.
  int run(FunctionRef<void(int thread, int threads)> body);

  /// Lets the last run count towards falling back or returning. `needed` gives the seconds that it would take
  /// on so many free cores. Returns whether that has made the team smaller.
  bool judge(FunctionRef<double(int threads)> needed);
  /// The same for a plan whose threads have reported to the meter. `planned` gives its simulated times.
  void judge_plan(FunctionRef<strategies::Time(int threads)> planned);

  /// What the plans that it has run say about its threads' speeds.
  [[nodiscard]] PaceMeter& meter() { return meter_; }
  /// How many of its cores would now be of a slower kind than the caller's.
  [[nodiscard]] int slow_cores() const;

  /// A line for each reason for which it has ever had fewer threads than the cores that it was made with.
  [[nodiscard]] std::vector<std::string> notices() const;

 private:
  /// What a team that falls back keeps of its last run.
  struct LastRun {
    int threads = 0;  ///< It is 0 if the run had fewer than it wanted, or has been judged.
    double seconds = 0;
    Ticks ticks = 0;
  };

  int gather(int wanted, FunctionRef<void(int, int)> body);

  int asked_;
  int size_;
  bool oversubscribe_;
  std::unique_ptr<Placement> placement_;  ///< A team of one has none.
  PaceMeter meter_;
  std::optional<Fallback> fallback_;
  LastRun last_;
  int fewest_wanted_ = size_;
  int fewest_given_ = size_;                      ///< This counts the runs that had fewer than they wanted.
  const char* obstacle_ = "OpenMP gave no more";  ///< That was the reason, worded to follow "as".
};

}  // namespace esidh::parallel
