#pragma once

#include <map>
#include <span>
#include <vector>

#include "bench/measure/intruders.hpp"
#include "bench/measure/lineup.hpp"
#include "parallel/team.hpp"

namespace esidh::bench {

/// What one round finds out about one entry.
struct Sample {
  std::vector<double> parts_ns{};
  int threads = 0;
  /// A team has these CPUs, and its control's total on each. Both are empty if either was short of threads.
  std::vector<int> cpus{};
  std::vector<double> control_ns{};
  double crossing_ns = 0;
};

/// Takes samples one after the other, and checks their outputs. Throws Error if one is wrong.
///
/// Each part follows at least one untimed run of it by the same contestant, which wakes its workers and
/// refills the caches.
class Sampler {
 public:
  explicit Sampler(IntruderWatch& watch) : watch_(watch) {}

  /// The first entry of each series, on the core that the last control found fastest. They take turns part by
  /// part, since a shared machine can change its speed within one job.
  std::vector<Sample> take(std::span<Series* const> heat);
  /// A team, with half of its control just before it and the other half just after, on the same cores.
  Sample take(Entry& entry, Series& series);

  /// Tells that other code has just used a team.
  void note_team() { workers_rest_at_ = Clock::now() + spin_time; }

 private:
  /// Outlasts the spinning of libgomp's idle workers, which may share a core or a power budget with us.
  static constexpr std::chrono::milliseconds spin_time{10};

  /// The cores that every team of one size runs on.
  struct Site {
    std::vector<int> cpus;
    parallel::Team team;
  };

  /// Runs these parts on every core at once, and adds their times to the sample's control. False if the
  /// threads were too few.
  bool run_control(Site& site, Series& series, std::size_t first, std::size_t end, Sample& sample);
  void choose_home(const Sample& sample);

  IntruderWatch& watch_;
  std::map<int, Site> sites_;  ///< The key is the size of the team.
  int home_cpu_ = -1;          ///< For one-core samples; -1 leaves it to the system.
  Clock::time_point workers_rest_at_ = Clock::now() + spin_time;
};

}  // namespace esidh::bench
