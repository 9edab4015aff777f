#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

#include "bench/predict/calibration.hpp"
#include "bench/results/observer.hpp"
#include "bench/results/results.hpp"
#include "protocol/exchange_plan.hpp"

namespace esidh::bench {

/// What a row computes, if that can be simulated: exchanges on a set, or a chain in any model.
using Workload = std::variant<Parameters, protocol::ChainSetting>;

/// The simulated figures of a run of exchanges or chains: the plans that its contexts would run, timed with
/// costs that are calibrated between its rounds.
class Predictor {
 public:
  /// Notes that this contestant's row will be wanted, and gives it the variant that a context would choose.
  /// The back end must not be automatic. Throws Error.
  void expect(Contestant& who, const Workload& workload, const Options& options,
              const protocol::Overrides& overrides);
  /// Makes every plan that is expected, each once, on all cores. An interruption leaves some unmade.
  void plan(const Observer& observer);

  /// Takes a sample of every cost, and returns whether that has used a team.
  bool calibrate();
  /// Whether it has rows to predict, and too few samples to do without the built-in costs.
  [[nodiscard]] bool lacks_samples() const;
  /// Gives its figures to each row that was expected.
  void predict(Results& results) const;

 private:
  /// The planner of one calibration's workload, under one schedule and one choice of overrides.
  struct Planning {
    std::size_t calibration;
    Schedule schedule;
    protocol::Overrides overrides;
    std::optional<protocol::ExchangePlanner> exchange{};
    std::optional<strategies::Planner> chain{};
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

  std::size_t calibration_for(const Contestant& who, const Workload& workload, const Options& options);
  Planning& planning_for(Planning wanted, const Workload& workload, Model model);
  [[nodiscard]] bool has_teams() const;
  [[nodiscard]] std::vector<strategies::CostModel> pooled_costs(const Results& results) const;

  std::deque<Calibration> calibrations_;
  std::map<CalibrationKey, std::size_t> calibration_of_;
  std::deque<Planning> plannings_;
  std::vector<Wanted> wanted_;
  std::vector<strategies::Plan> plans_;  ///< One for each of `wanted_`.
  /// Each expected contestant, with the places in `wanted_` of its job's parts.
  std::vector<std::pair<Contestant, std::vector<std::size_t>>> plans_of_;
};

/// The products of 64-bit limbs in one program. An inversion has next to none.
strategies::Time limb_products_of(const core::Field& field, const core::FieldCounts& counts, core::Over over);

}  // namespace esidh::bench
