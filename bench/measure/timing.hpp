#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "bench/measure/request.hpp"

namespace esidh::bench {

/// Anything that can be timed in a loop.
struct Job {
  std::string name;
  std::function<void(std::size_t times)> repeat;
};

/// By name: picoseconds for one repetition, one sample a round.
using Timings = std::map<std::string, std::vector<std::int64_t>>;

/// Times the jobs in shuffled rounds, each sample after a warm-up, for at least one round. An interruption
/// leaves the rounds that are complete.
Timings time_jobs(const std::vector<Job>& jobs, Seconds budget, const Observer& observer);

/// The stored form, with the machine and the build.
std::string to_timings_file(const Timings& timings);

}  // namespace esidh::bench
