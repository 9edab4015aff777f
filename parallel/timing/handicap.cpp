#include "parallel/timing/handicap.hpp"

#include <algorithm>
#include <array>

#include "strategies/plans/plan.hpp"

namespace esidh::parallel {
namespace {

/// There is one for each thread, and 0 means none.
std::array<double, strategies::max_cores> factors_in_force{};

}  // namespace

Handicap::Handicap(const std::vector<double>& factors) {
  std::copy_n(factors.begin(), std::min(factors.size(), factors_in_force.size()), factors_in_force.begin());
}

Handicap::~Handicap() { factors_in_force = {}; }

Worker::Worker(int thread) : factor_(thread < std::ssize(factors_in_force) ? factors_in_force[thread] : 0) {}

void Worker::linger(Ticks start) const {
  const Ticks end = start + static_cast<Ticks>(factor_ * static_cast<double>(ticks() - start));
  while (ticks() < end) {
  }
}

}  // namespace esidh::parallel
