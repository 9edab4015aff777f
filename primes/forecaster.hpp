#pragma once

#include <deque>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "parallel/team.hpp"
#include "primes/search.hpp"
#include "protocol/phases.hpp"
#include "protocol/setting.hpp"
#include "strategies/tasks/cost_model.hpp"
#include "strategies/tasks/phase_spec.hpp"

namespace esidh::primes {

/// Simulates exchanges with the built-in costs, on all the cores that the process may use.
///
/// A plan depends only on its phase and on the costs, which many primes have in common. So each is made once.
/// A forecast is the same whatever was asked before.
class Forecaster {
 public:
  enum class Plans { quick, full };

  /// The exchanges are for `cores` cores. No further plan is begun once `interrupted` says so.
  Forecaster(int cores, std::function<bool()> interrupted);

  [[nodiscard]] int cores() const { return cores_; }
  [[nodiscard]] int threads() const { return team_.size(); }

  /// Gives a forecast for each setting, in which Alice has a power of 2. An interruption leaves some unknown.
  /// `progress` is told the share of the plans that is done.
  std::vector<Forecast> forecast(const std::vector<protocol::Setting>& settings, Plans plans,
                                 const std::function<void(double)>& progress);

 private:
  /// One phase at one set of costs. Its time is 0 until it is planned.
  struct Job {
    strategies::PhaseSpec spec;
    const strategies::CostModel* costs;
    Plans plans;
    strategies::Time time = 0;
  };
  /// The jobs of the four phases in one variant.
  struct Exchange {
    Variant variant;
    std::vector<Job*> jobs;

    [[nodiscard]] Forecast forecast() const;
  };

  const strategies::CostModel* shared(strategies::CostModel costs);
  Job* job_for(const strategies::PhaseSpec& spec, const strategies::CostModel* costs, Plans plans);
  std::vector<Exchange> quick_exchanges(const protocol::Setting& setting, strategies::CostModel costs);
  void plan_new_jobs(const std::function<void(double)>& progress);

  int cores_;
  std::function<bool()> interrupted_;
  parallel::Team team_;
  std::deque<strategies::CostModel> costs_;  ///< No two are equal.
  /// The key is the costs and the exponents of the phase's degree.
  std::multimap<std::pair<const strategies::CostModel*, std::vector<int>>, Job> jobs_;
  std::vector<Job*> new_jobs_;
};

}  // namespace esidh::primes
