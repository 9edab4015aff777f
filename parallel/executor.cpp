#include "parallel/executor.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace esidh::parallel {
namespace {

using strategies::Ordering;

const Ordering& checked(const Ordering& ordering) {
  if (ordering.lanes < 1) throw std::invalid_argument("an ordering needs at least one lane");
  for (std::size_t index = 0; index < ordering.steps.size(); ++index) {
    const Ordering::Step& step = ordering.steps[index];
    const auto require = [&](bool holds, const char* fault) {
      if (!holds) throw std::invalid_argument("step " + std::to_string(index) + " of the ordering " + fault);
    };
    require(step.lane < static_cast<std::uint32_t>(ordering.lanes), "is in no lane");
    require(std::size_t{step.first_wait} + step.wait_count <= ordering.waits.size(), "has missing waits");
    for (const std::uint32_t earlier : ordering.waits_of(index)) {
      require(earlier < index, "waits for a step that is not earlier");
      require(ordering.steps[earlier].awaited || ordering.steps[earlier].lane == step.lane,
              "waits for a step that is not marked as awaited");
    }
  }
  return ordering;
}

}  // namespace

Executor::Executor(const Ordering& ordering)
    : ordering_(checked(ordering)),
      first_in_lane_(ordering.lanes, Progress::never),
      next_in_lane_(ordering.steps.size()),
      progress_(ordering.lanes),
      seen_stride_(ordering.lanes + false_sharing_range / sizeof(std::uint32_t)),
      seen_((ordering.lanes + 1) * seen_stride_) {
  for (auto step = static_cast<std::uint32_t>(ordering.steps.size()); step-- > 0;) {
    std::uint32_t& first = first_in_lane_[ordering.steps[step].lane];
    next_in_lane_[step] = first;
    first = step;
  }
}

void Executor::reset() {
  for (Progress& progress : progress_) progress.reset();
}

std::uint32_t* Executor::begin_share(std::uint32_t thread) {
  if (progress_[thread].value() != 0) throw std::logic_error("the executor has run; call reset() first");
  // The spare first row keeps thread 0 away from whatever precedes the rows in memory.
  std::uint32_t* const seen = &seen_[(thread + 1) * seen_stride_];
  std::fill_n(seen, ordering_.lanes, 0);
  seen[thread] = Progress::never;  // A wait on a merged lane is over before it starts.
  return seen;
}

}  // namespace esidh::parallel
