#include "esidh/exchange/teams.hpp"

#include <algorithm>

#include "parallel/topology.hpp"
#include "strategies/paying_cores.hpp"
#include "support/errors.hpp"

namespace esidh::detail {

int cores_for(const Options& options) {
  if (options.cores < 0 || options.cores > Options::max_cores)
    support::fail_input("cores cannot be {}; give a number from 1 to {}", options.cores, Options::max_cores);
  return options.cores > 0 ? options.cores : std::min(parallel::default_cores(), Options::max_cores);
}

bool falls_back(const Options& options, const protocol::Overrides& overrides) {
  const strategies::Method method(options.schedule, overrides.without);
  return options.fallback.value_or(!options.oversubscribe && method.uses(strategies::Device::adapting) &&
                                   !overrides.has_own_tasks());
}

parallel::Team team_for(const Options& options, const protocol::Overrides& overrides,
                        std::span<strategies::Planner* const> planners) {
  const int most = cores_for(options);
  const bool chooses = options.cores == 0 && !overrides.has_own_tasks();
  return {chooses ? strategies::paying_cores(planners, most) : most, options.oversubscribe,
          falls_back(options, overrides)};
}

}  // namespace esidh::detail
