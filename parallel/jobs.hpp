#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "parallel/team.hpp"

namespace esidh::parallel {

/// A few long jobs, some of which need others, for work whose shape is known only when it runs.
class Jobs {
 public:
  /// Adds a job that starts after the earlier ones in `after`, and returns its number.
  std::size_t add(std::function<void()> work, std::vector<std::size_t> after = {});

  /// Runs them in one parallel region. Threads take them in the order of Dealer::deal(), so add the most
  /// urgent first. Returns the threads that took part.
  int run(Team& team) const;

 private:
  struct Job {
    std::function<void()> work;
    std::vector<std::size_t> after;
  };

  std::vector<Job> jobs_;
};

}  // namespace esidh::parallel
