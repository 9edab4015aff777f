#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

#include "bench/results/statistics.hpp"
#include "engine/bound_plan.hpp"
#include "esidh/parameters.hpp"
#include "parallel/team.hpp"
#include "protocol/setting.hpp"
#include "strategies/cost_model.hpp"

namespace esidh::bench {

/// Measures what each operation of one parameter set and model costs on this machine, in picoseconds.
///
/// It times the tasks of a serial exchange one by one, so that they meet the caches as they do in a real
/// run. The samples may be spread over a longer measurement, to see the same machine as that does.
class Calibration {
 public:
  /// The CPU must have the back end.
  Calibration(const Parameters& parameters, Backend backend, Model model = Model::montgomery);
  Calibration(const Calibration&) = delete;
  Calibration& operator=(const Calibration&) = delete;

  [[nodiscard]] const protocol::CompiledSetting& operations() const { return operations_; }

  /// Times one exchange and, where there are two cores, what working together costs them.
  void sample();
  /// Whether the samples are enough for their tenth percentile to be an undisturbed one, as a rule.
  [[nodiscard]] bool has_enough() const { return alone_[0].size() >= least_samples; }
  /// Whether enough of them found two equal cores, to tell how much those slow each other.
  [[nodiscard]] bool has_crowding() const { return crowdings()[0].size() >= least_samples; }
  /// The tenth percentile of the samples. What could not be measured has its built-in cost.
  [[nodiscard]] strategies::CostModel costs() const;

 private:
  using Picoseconds = Samples;
  static constexpr std::size_t least_samples = 5;

  /// The time of the faster and of the slower of two busy cores, in thousandths of that of one alone.
  [[nodiscard]] std::array<Samples, 2> crowdings() const;
  void time_operations();
  void time_crowding();
  void time_crossing();

  Parameters parameters_;
  protocol::CompiledSetting operations_;
  std::array<engine::FixedBases, 2> bases_;
  std::array<core::SecretScalar, 2> secrets_;
  std::deque<engine::BoundPlan> plans_;
  parallel::Team team_;
  std::map<engine::Operations::Key, Picoseconds> operation_samples_;
  Picoseconds team_overhead_, fork_, handoff_, handoff_with_point_;
  std::array<Picoseconds, 2> alone_;  ///< Each party has the time of its two phases.
  /// The same while another core runs those of the other party, over the time alone just before.
  std::array<Samples, 2> crowded_;
};

}  // namespace esidh::bench
