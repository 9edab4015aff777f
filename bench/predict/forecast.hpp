#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/job.hpp"
#include "protocol/overrides.hpp"
#include "strategies/planner.hpp"
#include "strategies/plans/simulator.hpp"

namespace esidh::bench {

struct PhaseForecast {
  strategies::Plan plan;
  strategies::Timeline timeline;
};

/// A simulated exchange on some number of cores.
struct Forecast {
  int cores = 1;
  Variant variant = Variant::automatic;  ///< A result never has Variant::automatic.
  PerPhase<PhaseForecast> phases{};
};

/// Plans and simulates an exchange on each of these numbers of cores, which replace that of `options`. With
/// the built-in costs, these are the plans that a Context runs on equal cores. Throws Error if the variant
/// does not fit.
std::vector<Forecast> forecasts(const protocol::Setting& setting, const Options& options,
                                const strategies::CostModel& costs, const std::vector<int>& cores,
                                const protocol::Overrides& overrides = {},
                                std::int64_t effort = strategies::context_effort);

inline Forecast forecast(const protocol::Setting& setting, const Options& options,
                         const strategies::CostModel& costs) {
  return std::move(forecasts(setting, options, costs, {options.cores}).front());
}

/// What is reported of a phase, or of the sum of several. Times are in the cost model's unit.
struct Figures {
  strategies::Time time = 0;
  strategies::Time work = 0;
  strategies::Time critical_path = 0;
  strategies::Time lower_bound = 0;  ///< max(critical path, work/k) for each phase.
  std::map<std::string, int> operations;
  core::FieldCounts field;

  Figures& operator+=(const Figures& other);
};

Figures figures_of(const PhaseForecast& phase, const engine::Operations& operations);
/// Those of the four phases, then their total.
std::vector<Figures> figures_of(const Forecast& forecast, const engine::Operations& operations);

/// The optimal serial strategy of a chain of 4-isogenies or of odd ones, in SIKE's list notation.
std::vector<int> serial_list(core::PrimePower part, strategies::CostModel costs);

/// A tree over the steps of all these parts, in this order.
struct OneTree {
  std::vector<core::PrimePower> parts;
  std::vector<int> list;
};
/// That of a plan for one core, unless it has a tree for each part.
std::optional<OneTree> one_tree_of(const strategies::Plan& plan);
/// That of a party's agreement from one secret point, if the party has more than two primes.
std::optional<OneTree> one_tree_of(const protocol::Setting& setting, Role role,
                                   const strategies::CostModel& costs);

/// One list of an exchange, for one prime.
struct SerialStrategy {
  Role role;
  int degree;
  std::vector<int> list;
};
std::vector<SerialStrategy> serial_strategies(const protocol::Setting& setting,
                                              const strategies::CostModel& costs);

}  // namespace esidh::bench
