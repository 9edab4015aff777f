#pragma once

#include <string>
#include <vector>

#include "bench/predict/forecast.hpp"
#include "bench/results/departures.hpp"
#include "bench/results/set_numbers.hpp"
#include "engine/operations/costs.hpp"
#include "protocol/setting.hpp"
#include "support/files.hpp"

namespace esidh::bench {

/// Everything that `esidh plan` says about a parameter set and a variant. All of it is simulated.
struct PlanReport {
  struct Entry {
    Forecast forecast;
    std::string variant;
    std::vector<Figures> figures;  ///< They are what figures_of() gives.
  };

  /// One entry for each number of cores, which replaces that of `options`. Throws Error.
  PlanReport(const Parameters& set, const protocol::CompiledSetting& operations, engine::Costs given_costs,
             const Options& options, const protocol::Overrides& overrides, const std::vector<int>& cores);

  std::string params;
  SetNumbers numbers;
  Schedule schedule;
  Model model;
  bool automatic;  ///< The set has several variants, and each entry has the fastest.
  engine::Costs costs;
  Departures departures;
  std::vector<Figures> one_core;
  std::vector<Entry> entries;
  std::vector<SerialStrategy> strategies;
  std::array<std::optional<OneTree>, 2> one_trees;  ///< These are Alice's and Bob's.
};

// Each of these needs at least one report. The reports share their unit and their departures.
std::string to_json(const std::vector<PlanReport>& reports);
void write_chrome_trace(const support::Sink& sink, const std::vector<PlanReport>& reports);

// The plans of chains are written with these too.

/// Adds the speed of each core, in units of the fastest, if they were given.
void add_speeds(nlohmann::ordered_json& object, const strategies::Paces& paces);
/// Adds the order of the primes and the number of trees, if there are several primes.
void add_arrangement(nlohmann::ordered_json& object, const strategies::Plan& plan);
/// `serial_time` is what the speed-up is over, and `capacity` the sum of the cores' speeds.
nlohmann::ordered_json write_figures(const Figures& figures, strategies::Time serial_time, double capacity,
                                     double per_unit);

}  // namespace esidh::bench
