#include "parallel/fork_join.hpp"

#include <algorithm>

#include "parallel/openmp.hpp"

namespace esidh::parallel {

int run_fork_join(Team& team, const strategies::Ordering& ordering,
                  FunctionRef<void(std::uint32_t task, int thread)> body, FunctionRef<void()> tidy) {
  const int gathered = team.run([](int, int) {});
  if (gathered == 1) return 0;
  // Where regions may differ in size, a thread of one region need not be there for the last.
  const bool tidy_each_region = team_sizes_vary();
  int smallest = gathered;
  for (const strategies::Ordering::Stage& stage : ordering.stages) {
    const auto run_share = [&](int thread, int threads) {
      for (std::uint32_t task = stage.first; task < stage.end; ++task) {
        if (static_cast<int>(ordering.tasks[task].core) % threads == thread) body(task, thread);
      }
      if (tidy_each_region) tidy();
    };
    if (stage.forks) {
      smallest = std::min(smallest, run_region(gathered, run_share));
    } else {
      run_share(0, 1);
    }
  }
  run_region(gathered, [&](int, int) { tidy(); });
  return smallest;
}

}  // namespace esidh::parallel
