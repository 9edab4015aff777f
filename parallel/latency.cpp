#include "parallel/latency.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "parallel/openmp.hpp"

namespace esidh::parallel {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int samples_wanted = 50;
/// Enough that reading the clock does not count.
constexpr int least_handoffs_per_sample = 128;

double nanoseconds(Clock::duration time) { return std::chrono::duration<double, std::nano>(time).count(); }

double tenth_percentile(std::vector<double> samples) {
  if (samples.empty()) return 0;
  const auto tenth = samples.begin() + std::ssize(samples) / 10;
  std::nth_element(samples.begin(), tenth, samples.end());
  return *tenth;
}

double low_time_of(FunctionRef<void()> call) {
  std::vector<double> samples(samples_wanted);
  for (double& sample : samples) {
    const Clock::time_point start = Clock::now();
    call();
    sample = nanoseconds(Clock::now() - start);
  }
  return tenth_percentile(std::move(samples));
}

/// Task i runs on core i mod `cores` and waits for task i - 1.
strategies::Ordering ring(std::uint32_t cores, std::uint32_t handoffs) {
  strategies::Ordering ordering;
  ordering.cores = static_cast<int>(cores);
  ordering.tasks.push_back({.awaited = true});
  for (std::uint32_t task = 1; task <= handoffs; ++task) {
    ordering.tasks.push_back(
        {.core = task % cores, .first_wait = task - 1, .wait_count = 1, .awaited = true});
    ordering.waits.push_back(task - 1);
  }
  return ordering;
}

}  // namespace

Ring::Ring(int cores, int handoffs)
    : lap_(cores), handoffs_((handoffs + lap_ - 1) / lap_ * lap_), executor_(ring(lap_, lap_ + handoffs_)) {}

double Ring::handoff_ns(int threads) const {
  // A smaller team hands nothing over where the last core has been merged with the first.
  const bool ends_merged = (lap_ - 1) % threads == 0;
  return nanoseconds(end_ - start_) / (handoffs_ - (ends_merged ? handoffs_ / lap_ : 0));
}

double measure_handoff_ns(Team& team, std::size_t payload_bytes, int chains) {
  Ring chain(team.size(), least_handoffs_per_sample);
  const std::size_t stride = (payload_bytes / false_sharing_range + 2) * false_sharing_range;
  std::vector<char> payloads(stride * (chain.tasks() + 1));
  std::vector<double> samples;
  for (int sample = 0; sample < chains; ++sample) {
    chain.reset();
    const int given = team.run([&](int thread, int threads) {
      chain.run_share(thread, threads, [&](std::uint32_t task) {
        std::copy_n(&payloads[task * stride], payload_bytes, &payloads[(task + 1) * stride]);
      });
    });
    if (given > 1) samples.push_back(chain.handoff_ns(given));
  }
  return tenth_percentile(std::move(samples));
}

double measure_region_ns(Team& team) {
  return low_time_of([&] { team.run([](int, int) {}); });
}

double measure_fork_ns(Team& team) {
  const int threads = team.run([](int, int) {});
  return threads == 1 ? 0 : low_time_of([&] { run_region(threads, [](int, int) {}); });
}

}  // namespace esidh::parallel
