#include "bench/predict/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "bench/measure/request.hpp"
#include "bench/results/statistics.hpp"
#include "esidh/detail/builtin_costs.hpp"
#include "esidh/detail/exchange_plan.hpp"
#include "esidh/detail/parameter_file.hpp"
#include "parallel/latency.hpp"

namespace esidh::bench {
namespace {

std::int64_t picoseconds(double nanoseconds) { return std::llround(1000 * nanoseconds); }

/// The time between consecutive calls of `step`, with that of reading the clock.
template <class Step>
std::vector<std::int64_t> time_each(std::size_t count, Step step) {
  std::vector<std::int64_t> times(count);
  Clock::time_point before = Clock::now();
  for (std::size_t i = 0; i < count; ++i) {
    step(i);
    const Clock::time_point after = Clock::now();
    times[i] = 1000 * std::chrono::nanoseconds(after - before).count();
    before = after;
  }
  return times;
}

}  // namespace

Calibration::Calibration(const Parameters& parameters, Backend backend, Model model)
    : parameters_(parameters),
      operations_(detail::shape_of(parameters_, model), backend),
      parties_(detail::Party::both(detail::LoadedParameters::of(parameters_), operations_.field())),
      team_(2, false) {
  const strategies::CostModel costs = detail::builtin_costs(operations_);
  const detail::ExchangePlanner planner(operations_.shape(), costs, Schedule::graph);
  // Of the eSIDH variants, this one has every operation.
  const Variant variant = parameters.variants().size() == 1 ? Variant::sidh : Variant::parallel;
  for (const detail::Phase& phase : detail::phases) {
    detail::Party& party = parties_.at(detail::party_of(phase.role));
    detail::FixedBases& bases = party.bases;
    detail::BoundPlan& plan = plans_.emplace_back(planner.plan(phase, variant, 1), operations_);
    if (phase.kind == strategies::PhaseKind::keygen) plan.load_fixed(bases);
    // No operation's time depends on its values, so any basis stands for the peer's key.
    if (phase.kind == strategies::PhaseKind::agreement) plan.load_peer(bases.curve(), bases.riders());
    plan.load_secret(party);
  }
}

void Calibration::sample() {
  time_operations();
  if (team_.size() == 1) return;
  time_crossing();
  time_crowding();
}

void Calibration::time_operations() {
  struct Tally {
    std::int64_t sum = 0;
    std::int64_t count = 0;
  };
  std::map<detail::Operations::Key, Tally> tallies;
  const auto clock_cost = std::llround(quantile(time_each(256, [](std::size_t) {}), 0.5));
  for (Picoseconds& samples : alone_) samples.push_back(0);
  for (std::size_t phase = 0; phase < plans_.size(); ++phase) {
    const detail::BoundPlan& plan = plans_[phase];
    const std::vector<strategies::Task>& tasks = plan.plan().graph.tasks;
    const auto times = time_each(tasks.size(), [&](std::size_t step) { plan.run_step(step, 0); });
    for (std::size_t step = 0; step < tasks.size(); ++step) {
      Tally& tally = tallies[{tasks[step].priced_as(), tasks[step].degree}];
      tally.sum += times[step] - clock_cost;
      ++tally.count;
      alone_.at(phase % 2).back() += times[step] - clock_cost;
    }
  }
  for (const auto& [key, tally] : tallies) {
    operation_samples_[key].push_back(std::max<std::int64_t>(tally.sum / tally.count, 1));
  }
}

void Calibration::time_crowding() {
  team_.run([&](int party, int threads) {
    if (threads == 1) return;
    const auto times = time_each(2, [&](std::size_t half) { plans_[2 * half + party].run_alone(); });
    crowded_.at(party).push_back(times[0] + times[1]);
  });
}

void Calibration::time_crossing() {
  const std::size_t point_bytes =
      operations_.field().working_limbs(core::point_elements) * sizeof(core::Limb);
  team_overhead_.push_back(picoseconds(parallel::measure_region_ns(team_)));
  handoff_.push_back(picoseconds(parallel::measure_handoff_ns(team_)));
  handoff_with_point_.push_back(picoseconds(parallel::measure_handoff_ns(team_, point_bytes)));
}

strategies::CostModel Calibration::costs() const {
  const auto low = [](const Picoseconds& samples) { return std::llround(tenth_percentile(samples)); };
  strategies::CostModel costs = detail::builtin_costs(operations_);
  for (const auto& [key, samples] : operation_samples_) costs.set(key.first, key.second, low(samples));
  if (!crowded_[0].empty()) {
    costs.team_overhead = low(team_overhead_);
    costs.handoff = low(handoff_);
    costs.fetch = std::max<strategies::Time>(low(handoff_with_point_) - costs.handoff, 0);
    // The caller's core stands for the faster of the two: the quickest runs are those where it was.
    const std::array alone{low(alone_[0]), low(alone_[1])};
    std::vector<std::int64_t> faster;
    std::vector<std::int64_t> slower;
    for (std::size_t i = 0; i < crowded_[0].size(); ++i) {
      const auto [least, most] =
          std::minmax({1000 * crowded_[0][i] / alone[0], 1000 * crowded_[1][i] / alone[1]});
      faster.push_back(std::max<std::int64_t>(least, 1000));
      slower.push_back(std::max<std::int64_t>(most, 1000));
    }
    costs.first_crowding = low(faster);
    costs.crowding = low(slower);
  }
  return costs;
}

}  // namespace esidh::bench
