#include "bench/measure/runner.hpp"

#include <algorithm>

#include "bench/results/observer.hpp"
#include "parallel/timing/handicap.hpp"
#include "support/errors.hpp"

namespace esidh::bench {

void refuse_output(const Contestant& contestant, std::size_t part) {
  support::refuse("{} gave a wrong result in {}, so no time is reported; {}", describe(contestant),
                  description_of(contestant.job).parts[part].key,
                  contestant.is_peer() ? "check how it was built, and that it uses the same bases and layout"
                                       : "this is a fault in esidh, please report it");
}

void require_right(Runner& runner, const Contestant& contestant, std::size_t part) {
  if (!runner.is_right(part)) refuse_output(contestant, part);
}

double time_part(Runner& runner, std::size_t part, int thread) {
  const parallel::Worker worker(thread);
  const auto start = Clock::now();
  worker.perform([&] { runner.run(part); });
  const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
  return std::max(taken.count(), 1.0) / static_cast<double>(runner.items());
}

}  // namespace esidh::bench
