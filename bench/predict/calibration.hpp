#pragma once

#include <deque>
#include <map>
#include <vector>

#include "bench/results/observer.hpp"
#include "bench/results/statistics.hpp"
#include "engine/bound_plan.hpp"
#include "engine/operations/costs.hpp"
#include "esidh/parameters.hpp"
#include "parallel/team.hpp"
#include "protocol/chain_setting.hpp"
#include "strategies/tasks/cost_model.hpp"

namespace esidh::bench {

/// Measures what each operation of one parameter set or chain, and one model, costs on this machine, in
/// picoseconds.
///
/// It times the tasks of a serial exchange or chain one by one, so that they meet the caches as they do in a
/// real run. The samples may be spread over a longer measurement, to see the same machine as that does.
class Calibration {
 public:
  /// The CPU must have the back end.
  Calibration(const Parameters& parameters, Backend backend, Model model = Model::montgomery);
  Calibration(const protocol::ChainSetting& chain, Backend backend);
  Calibration(const Calibration&) = delete;
  Calibration& operator=(const Calibration&) = delete;

  [[nodiscard]] const engine::Operations& operations() const { return operations_; }

  /// Times one exchange and, `with_team` and where there are two cores, what working together costs them.
  void sample(bool with_team = true);
  /// Whether the samples are enough for their tenth percentile to be an undisturbed one, as a rule.
  [[nodiscard]] bool has_enough() const { return samples_ >= least_samples; }
  /// Whether enough of them found two equal cores, to tell how much those slow each other.
  [[nodiscard]] bool has_crowding() const;
  /// The tenth percentile of the samples, and the median of the jitter. What could not be measured has its
  /// built-in cost. What two cores cost comes from one distance: that with the hand-off most like this one,
  /// or for 0 the nearest that a tenth of the samples met.
  [[nodiscard]] strategies::CostModel costs(double handoff_ps = 0) const;

 private:
  static constexpr std::size_t least_samples = 5;

  /// One sample of two cores.
  struct Meeting {
    double team_overhead = 0, fork = 0, handoff = 0, handoff_with_point = 0;
    /// Both were slow beside each other, as two threads of one physical core are.
    bool is_crowded = true;
    // These are 0 unless the cores were equal.
    double crowding = 0;  ///< A core's time beside the other, over the time alone just before.
    double jitter = 0;    ///< The time that the two took in step, over the time that each was busy.
  };

  void time_operations();
  void time_crowding(Meeting& meeting);
  void time_crossing(Meeting& meeting);
  [[nodiscard]] std::vector<Meeting> meetings_near(double handoff_ps) const;

  engine::Operations operations_;
  std::vector<engine::FixedBases> bases_;  ///< This and the next are empty for a chain.
  std::deque<core::SecretScalar> secrets_;
  std::deque<engine::BoundPlan> plans_;  ///< The phases, and then the first again.
  parallel::Team team_;
  std::map<engine::Operations::Key, Samples> operation_samples_;
  std::vector<Meeting> meetings_;
  std::size_t samples_ = 0;
};

/// Measures this machine for about two seconds.
engine::Costs calibrated_profile(Calibration& calibration, const Observer& observer);

}  // namespace esidh::bench
