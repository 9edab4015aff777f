#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "bench/predict/calibration.hpp"
#include "bench/results/observer.hpp"
#include "bench/results/results.hpp"
#include "protocol/exchange_plan.hpp"

namespace esidh::bench {

/// The simulated figures of a run of exchanges: the plans that its contexts would run, timed with costs that
/// are calibrated between its rounds.
class Predictor {
 public:
  /// Notes that the row of these options will be wanted, and returns the variant that a context would choose.
  /// The back end must not be automatic. Throws Error.
  Variant expect(const Parameters& set, const Options& options);
  /// Makes every plan that is expected, each once, on all cores. An interruption leaves some unmade.
  void plan(const Observer& observer);

  /// Takes a sample of every cost, and returns whether there are any.
  bool calibrate();
  /// Whether it has rows to predict, and too few samples to do without the built-in costs.
  [[nodiscard]] bool lacks_samples() const;
  /// Gives its figures to each row that was expected.
  void predict(Results& results) const;

 private:
  /// The planner of one calibration's set under one schedule, with the costs that it refers to.
  struct Planning {
    Planning(const protocol::CompiledSetting& operations, Schedule schedule);

    strategies::CostModel costs;
    protocol::ExchangePlanner planner;
  };
  /// Variants share some of their phases, and so their plans.
  struct Wanted {
    std::size_t calibration;
    strategies::Planner* planner;
    int cores;

    bool operator==(const Wanted&) const = default;
  };
  /// The names of a set, a back end and a model.
  using CalibrationKey = std::tuple<std::string, std::string, std::string>;
  /// With them, the names of a variant and a schedule, and the cores.
  using RowKey = std::tuple<CalibrationKey, std::string, std::string, int>;

  [[nodiscard]] std::vector<strategies::CostModel> pooled_costs() const;

  std::deque<Calibration> calibrations_;
  std::map<CalibrationKey, std::size_t> calibration_of_;
  std::map<std::pair<std::size_t, Schedule>, Planning> plannings_;
  std::vector<Wanted> wanted_;
  std::vector<strategies::Plan> plans_;  ///< One for each of `wanted_`.
  std::map<RowKey, PerPhase<std::size_t>> plans_of_;
};

/// Costs in which only products of 64-bit limbs count, and passing a value between cores is free.
strategies::CostModel limb_product_costs(const protocol::CompiledSetting& operations);
/// Those of one program. An inversion has next to none.
strategies::Time limb_products_of(const core::Field& field, const core::FieldCounts& counts, core::Over over);

}  // namespace esidh::bench
