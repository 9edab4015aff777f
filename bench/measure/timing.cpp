#include "bench/measure/timing.hpp"

#include <algorithm>

#include "bench/measure/generator.hpp"
#include "bench/results/environment.hpp"
#include "esidh/detail/files.hpp"
#include "esidh/detail/json_reader.hpp"

namespace esidh::bench {
namespace {

/// Long enough that reading the clock does not count, and short enough to fit between interruptions.
constexpr std::chrono::microseconds least_sample{50};
constexpr int max_rounds = 300;

struct Batch {
  const Job* job;
  std::size_t times = 1;

  [[nodiscard]] std::chrono::nanoseconds run() const {
    const auto start = Clock::now();
    job->repeat(times);
    return Clock::now() - start;
  }
};

}  // namespace

Timings time_jobs(const std::vector<Job>& jobs, Seconds budget, const Observer& observer) {
  const auto start = Clock::now();
  std::vector<Batch> batches;
  for (const Job& job : jobs) {
    Batch& batch = batches.emplace_back(Batch{&job});
    while (std::min(batch.run(), batch.run()) < least_sample) batch.times *= 2;
  }
  Timings timings;
  Generator generator(1);
  for (int round = 1; round <= max_rounds; ++round) {
    generator.shuffle(batches);
    for (const Batch& batch : batches) {
      batch.job->repeat(batch.times);
      timings[batch.job->name].push_back(
          std::max<std::int64_t>(1000 * batch.run().count() / static_cast<std::int64_t>(batch.times), 1));
    }
    const double used = (Clock::now() - start) / budget;
    if (used >= 1 || observer.interrupted()) break;
    observer.progress("measuring", std::max(used, static_cast<double>(round) / max_rounds));
  }
  return timings;
}

std::string to_timings_file(const Timings& timings) {
  const Environment environment = current_environment();
  return detail::json_text({{"format", detail::stored_format},
                            {"kind", "timings"},
                            {"cpu", environment.cpu},
                            {"backend", environment.backend},
                            {"commit", environment.commit},
                            {"compiler", environment.compiler},
                            {"flags", environment.flags},
                            {"samples_ps", timings}},
                           -1);
}

}  // namespace esidh::bench
