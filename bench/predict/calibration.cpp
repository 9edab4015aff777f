#include "bench/predict/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "bench/results/control.hpp"
#include "bench/results/observer.hpp"
#include "engine/builtin_costs.hpp"
#include "parallel/latency.hpp"
#include "protocol/exchange_plan.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"

namespace esidh::bench {
namespace {

/// Enough for one sample, of which a calibration has many.
constexpr int crossing_chains = 10;

/// The picoseconds between consecutive calls of `call`, with that of reading the clock.
template <class Call>
Samples time_each(std::size_t count, Call call) {
  Samples times(count);
  Clock::time_point before = Clock::now();
  for (std::size_t i = 0; i < count; ++i) {
    call(i);
    const Clock::time_point after = Clock::now();
    times[i] = std::chrono::duration<double, std::pico>(after - before).count();
    before = after;
  }
  return times;
}

}  // namespace

Calibration::Calibration(const Parameters& parameters, Backend backend, Model model)
    : parameters_(parameters),
      operations_(protocol::setting_of(parameters_, model), backend),
      bases_(protocol::fixed_bases_of(protocol::set_of(parameters_), operations_.field())),
      secrets_{core::SecretScalar(operations_.setting().parts(Role::alice)),
               core::SecretScalar(operations_.setting().parts(Role::bob))},
      team_(2, false) {
  const strategies::CostModel costs = engine::builtin_costs(operations_);
  const protocol::ExchangePlanner planner(operations_.setting(), costs, Schedule::graph);
  // Of the eSIDH variants, this one has every operation.
  const Variant variant = operations_.setting().is_extended() ? Variant::parallel : Variant::sidh;
  for (const protocol::Phase& phase : protocol::phases) {
    engine::FixedBases& bases = bases_.at(protocol::party_of(phase.role));
    const bool keygen = phase.kind == protocol::PhaseKind::keygen;
    // No operation's time depends on its values, so the secret is 0 and any basis stands for the peer's key.
    plans_.emplace_back(planner.plan(phase, variant, 1), operations_, keygen ? &bases : nullptr)
        .load({.secret = &secrets_.at(protocol::party_of(phase.role)),
               .curve = &bases.curve(),
               .basis = keygen ? nullptr : &bases.riders()});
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
    double sum = 0;
    double count = 0;
  };
  std::map<engine::Operations::Key, Tally> tallies;
  const auto clock_cost = median(time_each(256, [](std::size_t) {}));
  for (Picoseconds& samples : alone_) samples.push_back(0);
  for (std::size_t phase = 0; phase < plans_.size(); ++phase) {
    const engine::BoundPlan& plan = plans_[phase];
    const std::vector<strategies::Task>& tasks = plan.plan().graph.tasks;
    const auto times = time_each(tasks.size(), [&](std::size_t index) { plan.run_task(index, 0); });
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      const strategies::Task& task = tasks[index];
      alone_.at(phase % 2).back() += times[index] - clock_cost;
      // The price of a packed evaluation is that in a full pack.
      if (task.pack != strategies::Task::Pack::none && task.pack_size != operations_.full_pack()) continue;
      Tally& tally = tallies[{task.priced_as(), task.degree}];
      tally.sum += times[index] - clock_cost;
      ++tally.count;
    }
  }
  for (const auto& [key, tally] : tallies) {
    operation_samples_[key].push_back(std::max(tally.sum / tally.count, 1.0));
  }
}

void Calibration::time_crowding() {
  team_.run([&](int party, int threads) {
    if (threads == 1) return;
    const auto times = time_each(2, [&](std::size_t half) { plans_[2 * half + party].run_alone(); });
    crowded_.at(party).push_back((times[0] + times[1]) / std::max(alone_.at(party).back(), 1.0));
  });
}

void Calibration::time_crossing() {
  const std::size_t point_bytes =
      operations_.field().working_limbs(core::point_elements) * sizeof(core::Limb);
  team_overhead_.push_back(1000 * parallel::measure_region_ns(team_));
  fork_.push_back(1000 * parallel::measure_fork_ns(team_));
  handoff_.push_back(1000 * parallel::measure_handoff_ns(team_, 0, crossing_chains));
  handoff_with_point_.push_back(1000 * parallel::measure_handoff_ns(team_, point_bytes, crossing_chains));
}

/// A neighbour that slows one core is no property of the machine, so only samples of equal cores count.
std::array<Samples, 2> Calibration::crowdings() const {
  std::array<Samples, 2> found;
  for (std::size_t i = 0; i < crowded_[0].size(); ++i) {
    const auto [least, most] = std::minmax(crowded_[0][i], crowded_[1][i]);
    if (most > equal_tolerance * least || most > crowding_tolerance) continue;
    found[0].push_back(1000 * std::max(least, 1.0));
    found[1].push_back(1000 * std::max(most, 1.0));
  }
  return found;
}

strategies::CostModel Calibration::costs() const {
  const auto low = [](const Samples& samples) { return std::llround(tenth_percentile(samples)); };
  strategies::CostModel costs = engine::builtin_costs(operations_);
  for (const auto& [key, samples] : operation_samples_) costs.set(key.first, key.second, low(samples));
  if (crowded_[0].empty()) return costs;
  costs.team_overhead = low(team_overhead_);
  costs.handoff = low(handoff_);
  costs.fetch = std::max<strategies::Time>(low(handoff_with_point_) - costs.handoff, 0);
  costs.fork = std::max<strategies::Time>(low(fork_) - 2 * costs.handoff, 0);
  if (has_crowding()) {
    // The caller's core stands for the faster of the two.
    const auto [faster, slower] = crowdings();
    costs.first_crowding = low(faster);
    costs.crowding = low(slower);
  }
  return costs;
}

}  // namespace esidh::bench
