#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace esidh::strategies {

/// The part of a plan that an executor needs: which lane runs each step, and what it waits for.
///
/// Steps are numbered in one global order that respects every dependency, and a lane runs its steps in
/// that order. So any team can run the plan by merging lanes, and one thread needs no waiting at all.
struct Ordering {
  struct Step {
    std::uint32_t lane = 0;
    std::uint32_t first_wait = 0;  ///< Index into `waits`.
    std::uint32_t wait_count = 0;
    bool awaited = false;  ///< Some step of another lane waits for this one.
  };

  /// The steps from `first` up to `end`, none of which waits for another of them.
  struct Stage {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    bool forks = false;  ///< It has steps in several lanes.
  };

  int lanes = 1;
  std::vector<Step> steps;
  std::vector<std::uint32_t> waits;
  /// Of a fork-join plan, which runs them one after the other. Other plans have none.
  std::vector<Stage> stages{};

  /// The earlier steps of other lanes that must have finished before `step` starts.
  [[nodiscard]] std::span<const std::uint32_t> waits_of(std::size_t step) const {
    return std::span(waits).subspan(steps[step].first_wait, steps[step].wait_count);
  }
};

}  // namespace esidh::strategies
