#pragma once

#include <string>
#include <vector>

#include "bench/predict/costs.hpp"
#include "bench/predict/forecast.hpp"
#include "bench/results/set_numbers.hpp"
#include "protocol/setting.hpp"
#include "strategies/planner.hpp"
#include "support/files.hpp"

namespace esidh::bench {

/// Everything that `esidh plan` says about a parameter set and a variant. All of it is simulated.
struct PlanReport {
  struct Entry {
    Forecast forecast;
    std::vector<Figures> figures;  ///< They are what figures_of() gives.
  };

  /// One entry for each number of cores, which replaces that of `options`. Throws Error.
  PlanReport(const Parameters& set, const protocol::CompiledSetting& operations, Costs given_costs,
             const Options& options, const std::vector<int>& cores);

  /// Over the same options on one core. `row` is a phase, or 4 for the total.
  [[nodiscard]] double speed_up(const Entry& entry, std::size_t row) const;
  /// The share of what the cores could do that goes into tasks.
  [[nodiscard]] static double utilisation(const Entry& entry, std::size_t row);
  [[nodiscard]] double in_unit(strategies::Time time) const {
    return static_cast<double>(time) / costs.per_unit;
  }

  std::string params;
  SetNumbers numbers;
  Schedule schedule;
  Model model;
  bool automatic;  ///< The set has several variants, and each entry has the fastest.
  Costs costs;
  std::vector<Figures> one_core;
  std::vector<Entry> entries;
  std::vector<SerialStrategy> strategies;
};

/// A schedule for the literature's bare problem.
struct ChainReport {
  static constexpr int max_leaves = 1000;
  static constexpr strategies::Time max_cost = 1'000'000'000;

  int leaves;
  PhaseForecast result;
  strategies::Time serial_optimum;
  std::vector<int> serial_strategy;
  strategies::Paces paces;
};

/// One for each number of cores.
std::vector<ChainReport> chain_reports(const strategies::BareChain& chain, const std::vector<int>& cores,
                                       Schedule schedule);

// Each of these needs at least one report. The reports share their schedule, model and unit, or their chain.
std::string to_json(const std::vector<PlanReport>& reports);
std::string to_json(const std::vector<ChainReport>& reports);
void write_chrome_trace(const support::Sink& sink, const std::vector<PlanReport>& reports);
void write_chrome_trace(const support::Sink& sink, const std::vector<ChainReport>& reports);

}  // namespace esidh::bench
