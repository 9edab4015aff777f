#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/results/observer.hpp"
#include "bench/results/results.hpp"

namespace esidh::bench {

/// Finds the other work that ran, from its construction on, on the CPUs that this process may use.
class IntruderWatch {
 public:
  /// Notes that a thread of ours wanted this CPU for some time, and had it for less. That shows work which
  /// /proc does not, such as another container's.
  void note(int cpu, Seconds wanted, Seconds had);

  /// The worst first.
  [[nodiscard]] std::vector<Intruder> intruders() const;

 private:
  struct Process {
    std::string name;
    int cpu = -1;  ///< Where it ran last.
    Seconds used{0};
  };
  struct Claim {
    Seconds wanted{0};
    Seconds had{0};
  };

  static std::map<int, Process> other_processes();
  static std::map<int, Seconds> stolen_times();  ///< The key is the CPU.

  Clock::time_point start_ = Clock::now();
  std::map<int, Process> at_start_ = other_processes();
  std::map<int, Seconds> stolen_at_start_ = stolen_times();
  std::map<int, Claim> claims_;  ///< The key is the CPU.
};

}  // namespace esidh::bench
