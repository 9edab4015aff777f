#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "parallel/executor.hpp"
#include "parallel/team.hpp"

namespace esidh::parallel::test {

/// A random ordering in which each task hashes the results of all that it depends on. The results are plain
/// memory, so a dependency that is not honoured gives a wrong value, and a race under ThreadSanitizer.
class Workload {
 public:
  using Results = std::vector<std::uint64_t>;

  Workload(int cores, std::uint32_t tasks, std::uint32_t seed) : inputs_(tasks) {
    std::mt19937 random(seed);
    std::vector<std::vector<std::uint32_t>> by_core(cores);
    ordering.cores = cores;
    for (std::uint32_t index = 0; index < tasks; ++index) {
      strategies::Ordering::Entry task{.core = static_cast<std::uint32_t>(random() % cores),
                                       .first_wait = static_cast<std::uint32_t>(ordering.waits.size())};
      for (auto tries = random() % 3; tries > 0 && index > 0; --tries) {
        const auto earlier = static_cast<std::uint32_t>(index - 1 - random() % std::min(index, 12U));
        if (ordering.tasks[earlier].core == task.core) continue;
        ordering.tasks[earlier].awaited = true;
        ordering.waits.push_back(earlier);
        inputs_[index].push_back(earlier);
        ++task.wait_count;
      }
      if (!by_core[task.core].empty()) inputs_[index].push_back(by_core[task.core].back());
      by_core[task.core].push_back(index);
      ordering.tasks.push_back(task);
    }
  }

  /// By a plain loop.
  [[nodiscard]] Results expected() const {
    Results results(inputs_.size());
    for (std::uint32_t task = 0; task < results.size(); ++task) compute(task, results);
    return results;
  }

  [[nodiscard]] Results run(Team& team, Executor& executor) const {
    Results results(inputs_.size());
    executor.reset();
    team.run([&](int thread, int threads) {
      executor.run_share(thread, threads, [&](std::uint32_t task) { compute(task, results); });
    });
    return results;
  }

  [[nodiscard]] Results run(Team& team) const {
    Executor executor(ordering);
    return run(team, executor);
  }

  strategies::Ordering ordering;

 private:
  void compute(std::uint32_t task, Results& results) const {
    std::uint64_t hash = task + 1;
    for (const std::uint32_t input : inputs_[task]) hash = (hash ^ results[input]) * 0x9e3779b97f4a7c15 + 1;
    results[task] += hash;  // Adding shows a task that runs twice.
  }

  std::vector<std::vector<std::uint32_t>> inputs_;
};

}  // namespace esidh::parallel::test
