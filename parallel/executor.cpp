#include "parallel/executor.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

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
    : ordering_(checked(ordering)),
      first_on_core_(ordering.cores, Progress::never),
      next_on_core_(ordering.tasks.size()),
      progress_(ordering.cores),
      seen_stride_(ordering.cores + false_sharing_range / sizeof(std::uint32_t)),
      seen_((ordering.cores + 1) * seen_stride_) {
  for (auto task = static_cast<std::uint32_t>(ordering.tasks.size()); task-- > 0;) {
    std::uint32_t& first = first_on_core_[ordering.tasks[task].core];
    next_on_core_[task] = first;
    first = task;
  }
}

void Executor::reset() {
  for (Progress& progress : progress_) progress.reset();
}

std::uint32_t* Executor::begin_share(std::uint32_t thread) {
  if (progress_[thread].value() != 0) throw std::logic_error("the executor has run; call reset() first");
  // The spare first row keeps thread 0 away from whatever precedes the rows in memory.
  std::uint32_t* const seen = &seen_[(thread + 1) * seen_stride_];
  std::fill_n(seen, ordering_.cores, 0);
  seen[thread] = Progress::never;  // A wait on a merged core is over before it starts.
  return seen;
}

}  // namespace esidh::parallel
