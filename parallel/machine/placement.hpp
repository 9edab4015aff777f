#pragma once

#include <atomic>
#include <vector>

#include "parallel/machine/affinity.hpp"
#include "parallel/machine/layout.hpp"

namespace esidh::parallel {

/// Hands distinct, nearby physical cores to the threads of a team. It makes no system call, and allocates
/// only when it is constructed.
///
/// A thread keeps the core that it is on whenever that core is fit. This saves a migration, and lets the
/// system's scheduler spread separate teams over a large machine.
class Placement {
 public:
  explicit Placement(const Layout& layout);

  /// Offers the allowed cores of the fastest kinds, and within a kind those of as few clusters as hold
  /// `threads`, near `caller_cpu` if possible. Returns how many are on offer: fewer than `threads` only if no
  /// more are allowed. It leaves out up to `spare` of the latest suspects, if enough cores remain.
  int offer(const CpuSet& allowed, int caller_cpu, int threads, int spare = 0);
  /// Notes that the core of this CPU has held up a team.
  void suspect(int cpu);

  /// Takes an offered core for a thread that is now on `cpu`; null when none is left. Thread-safe.
  const Core* take(int cpu);
  /// The same for the caller, who takes first. It does the serial parts, so its core is of the fastest kind.
  const Core* take_for_caller(int cpu);

 private:
  struct Cluster {
    int package = 0;
    int free_cores = 0;  ///< Allowed, and not on offer yet.
  };

  [[nodiscard]] int core_of(int cpu) const;
  void count_allowed_cores(const CpuSet& allowed, int kind);
  void offer_kind(int kind, const CpuSet& allowed, int caller_cpu, int threads);
  [[nodiscard]] int first_cluster(int caller_cpu, int threads) const;
  [[nodiscard]] int next_cluster(int package) const;

  const Layout& layout_;
  std::vector<int> core_of_cpu_;
  std::vector<Cluster> clusters_;
  std::vector<int> cores_in_package_;
  std::vector<int> offered_;
  std::vector<int> suspects_;              ///< These are cores, with the latest first.
  std::vector<std::atomic<bool>> vacant_;  ///< It says for each core whether it is offered and not taken.
};

/// One CPU for each thread of a team whose threads all start on `caller_cpu`; the caller's comes first.
[[nodiscard]] std::vector<int> place_team(const Layout& layout, const CpuSet& allowed, int caller_cpu,
                                          int threads);

}  // namespace esidh::parallel
