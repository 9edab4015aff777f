#include "parallel/jobs.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "parallel/loop.hpp"

namespace esidh::parallel {

std::size_t Jobs::add(std::function<void()> work, std::vector<std::size_t> after) {
  if (!after.empty() && std::ranges::max(after) >= jobs_.size())
    throw std::invalid_argument("a job can only follow earlier ones");
  jobs_.push_back({std::move(work), std::move(after)});
  return jobs_.size() - 1;
}

int Jobs::run(Team& team) const {
  std::vector<Progress> done(jobs_.size());
  std::vector<double> ends(jobs_.size());
  Dealer dealer(team);
  return dealer.deal(jobs_.size(), [&](std::size_t index, int thread) {
    double earliest = 0;
    for (const std::size_t earlier : jobs_[index].after) {
      done[earlier].wait_for(1);
      earliest = std::max(earliest, ends[earlier]);
    }
    ends[index] = dealer.perform(thread, jobs_[index].work, earliest);
    done[index].publish(1);
  });
}

}  // namespace esidh::parallel
