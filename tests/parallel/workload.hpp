#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "parallel/executor.hpp"
#include "parallel/team.hpp"

namespace esidh::parallel::test {

/// A random ordering in which each step hashes the results of all that it depends on. The results are plain
/// memory, so a dependency that is not honoured gives a wrong value, and a race under ThreadSanitizer.
class Workload {
 public:
  using Results = std::vector<std::uint64_t>;

  Workload(int lanes, std::uint32_t steps, std::uint32_t seed) : inputs_(steps) {
    std::mt19937 random(seed);
    std::vector<std::vector<std::uint32_t>> by_lane(lanes);
    ordering.lanes = lanes;
    for (std::uint32_t index = 0; index < steps; ++index) {
      strategies::Ordering::Step step{.lane = static_cast<std::uint32_t>(random() % lanes),
                                      .first_wait = static_cast<std::uint32_t>(ordering.waits.size())};
      for (auto tries = random() % 3; tries > 0 && index > 0; --tries) {
        const auto earlier = static_cast<std::uint32_t>(index - 1 - random() % std::min(index, 12U));
        if (ordering.steps[earlier].lane == step.lane) continue;
        ordering.steps[earlier].awaited = true;
        ordering.waits.push_back(earlier);
        inputs_[index].push_back(earlier);
        ++step.wait_count;
      }
      if (!by_lane[step.lane].empty()) inputs_[index].push_back(by_lane[step.lane].back());
      by_lane[step.lane].push_back(index);
      ordering.steps.push_back(step);
    }
  }

  /// By a plain loop.
  [[nodiscard]] Results expected() const {
    Results results(inputs_.size());
    for (std::uint32_t step = 0; step < results.size(); ++step) compute(step, results);
    return results;
  }

  [[nodiscard]] Results run(Team& team, Executor& executor) const {
    Results results(inputs_.size());
    executor.reset();
    team.run([&](int thread, int threads) {
      executor.run_share(thread, threads, [&](std::uint32_t step) { compute(step, results); });
    });
    return results;
  }

  [[nodiscard]] Results run(Team& team) const {
    Executor executor(ordering);
    return run(team, executor);
  }

  strategies::Ordering ordering;

 private:
  void compute(std::uint32_t step, Results& results) const {
    std::uint64_t hash = step + 1;
    for (const std::uint32_t input : inputs_[step]) hash = (hash ^ results[input]) * 0x9e3779b97f4a7c15 + 1;
    results[step] += hash;  // Adding shows a step that runs twice.
  }

  std::vector<std::vector<std::uint32_t>> inputs_;
};

}  // namespace esidh::parallel::test
