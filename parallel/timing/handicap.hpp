#pragma once

#include <vector>

#include "parallel/timing/ticks.hpp"

namespace esidh::parallel {

/// While it lives, the threads of every team in the process are slow on purpose: thread i takes factors[i]
/// times as long over each piece of work. It is for tests and benchmarks. Make one at a time, while no team
/// runs.
class Handicap {
 public:
  /// Threads beyond the list keep their speed.
  explicit Handicap(const std::vector<double>& factors);
  Handicap(const Handicap&) = delete;
  Handicap& operator=(const Handicap&) = delete;
  ~Handicap();
};

/// Does one thread's work under its handicap, if it has one.
class Worker {
 public:
  explicit Worker(int thread);

  template <class Work>
  void perform(Work&& work) const {
    const bool is_slowed = factor_ > 1;
    const Ticks start = is_slowed ? ticks() : 0;
    work();
    if (is_slowed) [[unlikely]] {
      linger(start);
    }
  }

 private:
  void linger(Ticks start) const;

  double factor_;
};

}  // namespace esidh::parallel
