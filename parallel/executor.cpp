#include "parallel/executor.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

namespace esidh::parallel {
namespace {

using strategies::Ordering;

const Ordering& checked(const Ordering& ordering) {
  if (ordering.cores < 1) throw std::invalid_argument("an ordering needs at least one core");
  for (std::size_t index = 0; index < ordering.tasks.size(); ++index) {
    const Ordering::Entry& task = ordering.tasks[index];
    const auto require = [&](bool holds, const char* fault) {
      if (!holds) throw std::invalid_argument("task " + std::to_string(index) + " of the ordering " + fault);
    };
    require(task.core < static_cast<std::uint32_t>(ordering.cores), "is on no core");
    require(std::size_t{task.first_wait} + task.wait_count <= ordering.waits.size(), "has missing waits");
    require(!task.deferred || !task.awaited, "is awaited but deferred");
    for (const std::uint32_t earlier : ordering.waits_of(index)) {
      require(earlier < index, "waits for a task that is not earlier");
      require(ordering.tasks[earlier].awaited || ordering.tasks[earlier].core == task.core,
              "waits for a task that is not marked as awaited");
    }
  }
  return ordering;
}

}  // namespace

Executor::Executor(const Ordering& ordering)
    : turns_of_core_(checked(ordering).cores),
      last_count_(ordering.cores),
      progress_(ordering.cores),
      has_run_(ordering.cores) {
  std::vector<std::uint32_t> count_of(ordering.tasks.size());
  std::vector<std::vector<Wait>> pending(ordering.cores);  // Deferred tasks leave their waits here.
  for (std::uint32_t task = 0; task < ordering.tasks.size(); ++task) {
    const Ordering::Entry& entry = ordering.tasks[task];
    std::vector<Wait>& own = pending[entry.core];
    for (const std::uint32_t earlier : ordering.waits_of(task)) {
      const std::uint32_t other = ordering.tasks[earlier].core;
      if (other != entry.core) own.push_back({static_cast<int>(other), count_of[earlier]});
    }
    if (entry.deferred) continue;
    if (entry.awaited) count_of[task] = ++last_count_[entry.core];
    const auto first_wait = static_cast<std::uint32_t>(waits_.size());
    waits_.insert(waits_.end(), own.begin(), own.end());
    own.clear();
    all_turns_.push_back({task, static_cast<int>(entry.core), first_wait,
                          static_cast<std::uint32_t>(waits_.size()), count_of[task]});
    turns_of_core_[entry.core].push_back(all_turns_.back());
  }
}

void Executor::reset() {
  for (Progress& progress : progress_) progress.reset();
  std::ranges::fill(has_run_, 0);
}

void Executor::require_reset(int thread) {
  if (std::exchange(has_run_[thread], 1) != 0)
    throw std::logic_error("the executor has run; call reset() first");
}

void Executor::meet(int thread, int threads) {
  const int present = std::min(threads, static_cast<int>(progress_.size()));
  if (thread < present) progress_[thread].publish(last_count_[thread] + 1);
  for (int other = 0; other < present; ++other) progress_[other].wait_for(last_count_[other] + 1);
}

}  // namespace esidh::parallel
